"""Farkle to 10,000. The computer plays each turn for the highest mean score."""

from itertools import combinations, combinations_with_replacement

from dice_dojo.suite import Table
from dice_table import announce, chosen, drawn, roll, spelt, standings, whole

TARGET = 10_000
RULES = f"""\
Farkle, to {TARGET:,}. Roll six dice, keep some that score, then bank or roll the
rest. If nothing in a roll scores, you lose the turn's points. When all six
have scored, you may roll all six again. Only dice of one roll make a set.
  a 1: 100       three 1s: 1,000     three of another face: the face x 100
  a 5: 50        four, five or six alike: 2, 4 or 8 times the triple
  1 2 3 4 5 6: 1,500                 three pairs: 750
Once someone reaches {TARGET:,}, everyone else has one last turn.
Type the faces to keep, such as: 1 5"""
Dice = tuple[int, ...]


class Game:
    def __init__(self, table: Table) -> None:
        self.table = table
        rolls = (r for n in range(1, 7) for r in combinations_with_replacement(range(1, 7), n))
        self.points = {r: p for r in rolls if (p := whole(table.call("score", list(r))))}
        # One solution serves the whole game. Perfect play banks long before this horizon.
        horizon = 4 * max(self.points.values())
        self.means = table.reference("farkle_strategy", "roll_values", 0, horizon, self.points)
        self.behind: int | None = None  # In the last round, how far the player trails the leader.
        self.closing = False  # Whether this is the very last turn of the game.

    def rolling(self, total: int, n: int) -> float:
        """The mean final score of the turn, for one who rolls n dice now and plays perfectly."""
        if (total, n) in self.means:
            return float(self.means[total, n])
        return float(self.table.reference("farkle_strategy", "roll_value", total, n, self.points))

    def loses(self, total: int) -> bool:
        return self.behind is not None and total < self.behind

    def wins(self, total: int) -> bool:
        return self.closing and self.behind is not None and total > self.behind

    def rolls_on(self, total: int, n: int) -> bool:
        """The computer never banks a total that loses the game, nor risks one that wins it."""
        return self.loses(total) or (not self.wins(total) and self.rolling(total, n) > total)

    def keeps(self, dice: list[int]) -> list[Dice]:
        parts = {part for n in range(1, 7) for part in combinations(dice, n)}
        return sorted(parts & self.points.keys())

    def best_keep(self, dice: list[int], total: int) -> Dice:
        def worth(keep: Dice) -> tuple[bool, float]:
            after, left = total + self.points[keep], len(dice) - len(keep) or 6
            mean = self.rolling(after, left) if self.rolls_on(after, left) else after
            return self.wins(after), mean

        return max(self.keeps(dice), key=worth)

    def ask_keep(self, dice: list[int], total: int) -> Dice:
        richest = max(self.keeps(dice), key=self.points.__getitem__)
        example = f"such as {spelt(richest)}"

        def legal(reply: str) -> Dice:
            keep = tuple(chosen(reply, dice, f"First type the faces to keep, {example}."))
            if keep not in self.points:
                raise ValueError(f"Keep at least one die, and only dice that score, {example}.")
            return keep

        if self.table.coach:
            self.table.say(f"Coach: the best keep is {spelt(self.best_keep(dice, total))}.")
        return self.table.ask("Keep which dice? ", legal)

    def ask_roll(self, total: int, n: int) -> bool:
        def decision(reply: str) -> bool:
            if reply not in ("r", "roll", "b", "bank"):
                raise ValueError("Type r to roll on, or b to bank.")
            return reply.startswith("r")

        if self.table.coach:
            mean = self.rolling(total, n)
            self.table.say(f"Coach: rolling is worth {mean:,.0f} on average, banking {total:,}.")
            if self.loses(total) or self.wins(total):
                self.table.say(
                    f"Coach: banking now {'wins' if self.wins(total) else 'loses'} the game."
                )
        dice = "1 die" if n == 1 else f"{n} dice"
        return self.table.ask(f"Roll {dice} or bank {total:,}? (r/b) ", decision)

    def turn(self, is_person: bool) -> int:
        say, total, n = self.table.say, 0, 6
        while True:
            dice = roll(self.table, n)
            say(drawn(dice) if is_person else f"Rolls {spelt(dice)}.")
            if not self.table.call("has_score", dice):
                say(f"Bust! {total:,} points are lost." if total else "Bust!")
                return 0
            keep = self.ask_keep(dice, total) if is_person else self.best_keep(dice, total)
            total, n = total + self.points[keep], n - len(keep) or 6
            hot = " Hot dice!" if n == 6 else ""
            say(f"  Keeps {spelt(keep)} for {self.points[keep]:,}: {total:,} this turn.{hot}")
            again = self.ask_roll(total, n) if is_person else self.rolls_on(total, n)
            if not again:
                say(f"Banks {total:,}.")
                return total


def play(table: Table) -> None:
    table.say(RULES)
    game, players = Game(table), [*table.people, *table.computers]
    totals, seat = dict.fromkeys(players, 0), 0
    while totals[name := players[seat]] < TARGET:
        lead, seat = max(totals.values()), (seat + 1) % len(players)
        heading = f"== {name} =="
        if lead >= TARGET:
            heading = f"== {name}, last turn =="
            game.behind, game.closing = lead - totals[name], totals[players[seat]] >= TARGET
        table.say("\n" + standings(heading, totals))
        totals[name] += game.turn(name in table.people)
    announce(table, totals)
