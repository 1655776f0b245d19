"""Yacht: twelve rounds of up to three rolls. The computer looks one roll ahead."""

from collections import Counter
from enum import Enum
from functools import cache
from itertools import combinations, product

from dice_dojo.suite import Table
from dice_table import WIDTH, announce, chosen, drawn, roll, spelt, whole

RULES = """\
Yacht. Roll up to three times, then fill a category. Each is filled only once.
  ones to sixes     the sum of the dice that show that face
  full house        three of one face and two of another: the sum of all five
  four of a kind    four or five alike: the sum of four of them
  little straight   1 2 3 4 5: {little} points
  big straight      2 3 4 5 6: {big} points
  yacht             five alike: {yacht} points
  choice            the sum of all five
Type the faces to keep, such as: 3 3 5. The other dice are rolled again."""
# Each category, with about what it is worth when it is saved for a later round.
WORTH_SAVING = {
    "ONES": 2,
    "TWOS": 5,
    "THREES": 8,
    "FOURS": 11,
    "FIVES": 14,
    "SIXES": 17,
    "FULL_HOUSE": 11,
    "FOUR_OF_A_KIND": 10,
    "LITTLE_STRAIGHT": 9,
    "BIG_STRAIGHT": 9,
    "YACHT": 6,
    "CHOICE": 21,
}
Category = Enum("Category", list(WORTH_SAVING))  # type: ignore[misc]
Card = dict[Category, int]


def title(category: Category) -> str:
    return category.name.lower().replace("_", " ")


@cache
def outcomes(n: int) -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=n))


class Game:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.cards: dict[str, Card] = {name: {} for name in [*table.people, *table.computers]}
        self.score = cache(lambda dice, category: whole(table.call("score", list(dice), category)))

    def scorecard(self) -> str:
        """A column for each player. Those that do not fit the screen go in a block below."""
        labels = ["", *(f"{c.value:>2} {title(c)}" for c in Category), "   total"]
        margin = [label.ljust(18) for label in labels]
        blocks = [margin]
        for name, card in self.cards.items():
            cells = [name, *(card.get(c, "-") for c in Category), sum(card.values())]
            wide = max(len(name), 3) + 3
            if blocks[-1] != margin and len(blocks[-1][0]) + wide > WIDTH:
                blocks.append(margin)
            blocks[-1] = [f"{row}{x:>{wide}}" for row, x in zip(blocks[-1], cells, strict=True)]
        return "\n\n".join("\n".join(block) for block in blocks)

    def best(self, dice: list[int], card: Card) -> tuple[int, Category]:
        hand, open_ones = tuple(sorted(dice)), [c for c in Category if c not in card]
        gains = [(self.score(hand, c) - WORTH_SAVING[c.name], c) for c in open_ones]
        return max(gains, key=lambda gain: gain[0])

    def best_keep(self, dice: list[int], card: Card) -> list[int]:
        def mean(keep: tuple[int, ...]) -> float:
            results = outcomes(5 - len(keep))
            total = sum(n * self.best([*keep, *more], card)[0] for more, n in results.items())
            return total / results.total()

        return list(max(sorted({k for n in range(6) for k in combinations(dice, n)}), key=mean))

    def ask_keep(self, dice: list[int], card: Card) -> list[int]:
        if self.table.coach:
            self.table.say(f"Coach: I would keep {spelt(self.best_keep(dice, card))}.")
        question = "Keep which dice? (faces, none, or all to stop) "
        return self.table.ask(question, lambda reply: chosen(reply, dice))

    def ask_category(self, dice: list[int], card: Card) -> Category:
        offers = [category for category in Category if category not in card]

        def offered(reply: str) -> Category:
            for category in Category:
                if " ".join(reply.replace("_", " ").split()) in (
                    str(category.value),
                    title(category),
                ):
                    if category in card:
                        raise ValueError(f"You have already filled {title(category)}.")
                    return category
            raise ValueError("Type the number or the name of a category in the list.")

        for c in offers:
            self.table.say(f"{c.value:>2} {title(c):<16}{self.score(tuple(dice), c):>3} points")
        if self.table.coach:
            self.table.say(f"Coach: I would fill {title(self.best(dice, card)[1])}.")
        return self.table.ask("Which category? (number or name) ", offered)

    def turn(self, name: str) -> None:
        say, card, is_person = self.table.say, self.cards[name], name in self.table.people
        kept: list[int] = []
        for number in (1, 2, 3):
            dice = sorted(kept + roll(self.table, 5 - len(kept)))
            label = f"Roll {number} of 3"
            if kept:
                label += f", keeping {spelt(kept)}"
            say(f"{label}:\n{drawn(dice)}" if is_person else f"{label}: {spelt(dice)}")
            if number < 3:
                kept = self.ask_keep(dice, card) if is_person else self.best_keep(dice, card)
            if len(kept) == 5:
                break
        category = self.ask_category(dice, card) if is_person else self.best(dice, card)[1]
        card[category] = self.score(tuple(dice), category)
        say(f"{name}: {card[category]} in {title(category)}.")


def play(table: Table) -> None:
    game = Game(table)
    little = game.score((1, 2, 3, 4, 5), Category.LITTLE_STRAIGHT)
    big = game.score((2, 3, 4, 5, 6), Category.BIG_STRAIGHT)
    yacht = game.score((1, 1, 1, 1, 1), Category.YACHT)
    table.say(RULES.format(little=little, big=big, yacht=yacht))
    for number in range(1, len(Category) + 1):
        for name in game.cards:
            table.say(f"\n== Round {number} of {len(Category)}: {name} ==")
            game.turn(name)
        table.say(f"\n{game.scorecard()}")
    announce(table, {name: sum(card.values()) for name, card in game.cards.items()})
