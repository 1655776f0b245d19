"""Poker Dice: rounds of up to three rolls, until someone has won three."""

from functools import partial

from dice_dojo.suite import Table
from dice_table import announce, chosen, drawn, roll, spelt, standings

WINS_NEEDED = 3
RANKS = ["high card", "one pair", "two pairs", "three of a kind", "full house"]
RANKS += ["four of a kind", "five of a kind"]
RULES = f"""\
Poker Dice, to {WINS_NEEDED} wins. Roll up to three times for the strongest hand.
Weakest first: {", ".join(RANKS[:5])},
{", ".join(RANKS[5:])}. There are no straights. Equal ranks go to the
higher faces, largest group first.
Dice that you set aside stay aside. Type their faces, such as: 3 3"""


def matching(aside: list[int], rolled: list[int]) -> list[int]:
    """The computer sets aside each die that has a partner."""
    return [die for die in rolled if (aside + rolled).count(die) > 1]


def turn(table: Table, is_person: bool) -> list[int]:
    aside: list[int] = []
    for number in (1, 2, 3):
        rolled = roll(table, 5 - len(aside))
        label = f"Roll {number} of 3"
        if aside:
            label += f", with {spelt(aside)} aside"
        table.say(f"{label}:\n{drawn(rolled)}" if is_person else f"{label}: {spelt(rolled)}")
        keep = rolled if number == 3 else matching(aside, rolled)
        if is_person and number < 3:
            if table.coach:
                table.say(f"Coach: I would set aside {spelt(keep)}.")
            question = "Set which dice aside? (faces, none, or all to stop) "
            keep = table.ask(question, partial(chosen, dice=rolled))
        aside = sorted(aside + keep)
        if len(aside) == 5:
            break
    return aside


def rank_name(table: Table, hand: list[int]) -> str:
    """A learner's `rank` may give a member of their enum, or its number."""
    rank = table.call("rank", hand)
    return (
        str(rank.name).lower().replace("_", " ") if hasattr(rank, "name") else RANKS[int(rank) - 1]
    )


def play(table: Table) -> None:
    table.say(RULES)
    wins = dict.fromkeys([*table.people, *table.computers], 0)
    while max(wins.values()) < WINS_NEEDED:
        hands = []
        for name in wins:
            table.say("\n" + standings(f"== {name} ==", wins))
            hands.append(turn(table, name in table.people))
            table.say(f"{name}: {spelt(hands[-1])}, {rank_name(table, hands[-1])}.")
        best = [list(wins)[int(position)] for position in table.call("winners", hands)]
        table.say(f"\nThe round goes to {' and '.join(best)}.")
        for name in best:
            wins[name] += 1
    announce(table, wins)
