"""Make a class of Yacht solutions, no two alike, in the styles that students use."""

from itertools import permutations, product
from pathlib import Path
from random import Random

NAMES = """\
ONES, TWOS, THREES, FOURS, FIVES, SIXES = range(1, 7)
FULL_HOUSE, FOUR_OF_A_KIND, LITTLE_STRAIGHT, BIG_STRAIGHT, YACHT, CHOICE = range(7, 13)
"""
# For each part of a solution: the right ways to write it, and a wrong one.
PARTS = {
    "category <= SIXES": (
        [
            "category * dice.count(category)",
            "sum(die for die in dice if die == category)",
            "Counter(dice)[category] * category",
            "sum(filter(lambda die: die == category, dice))",
        ],
        "dice.count(category)",
    ),
    "category == FULL_HOUSE": (
        [
            "sum(dice) if sorted(Counter(dice).values()) == [2, 3] else 0",
            "sum(dice) if {dice.count(die) for die in dice} == {2, 3} else 0",
            "sum(dice) if len(set(dice)) == 2 and dice.count(dice[0]) in (2, 3) else 0",
        ],
        "sum(dice) if 3 in Counter(dice).values() else 0",
    ),
    "category == FOUR_OF_A_KIND": (
        [
            "sum(4 * face for face in set(dice) if dice.count(face) >= 4)",
            "4 * sorted(dice)[2] if max(Counter(dice).values()) >= 4 else 0",
            "next((4 * die for die in dice if dice.count(die) > 3), 0)",
        ],
        "4 * dice[0] if dice.count(dice[0]) >= 4 else 0",
    ),
    "category == LITTLE_STRAIGHT": (
        [
            "30 if sorted(dice) == [1, 2, 3, 4, 5] else 0",
            "30 if set(dice) == set(range(1, 6)) else 0",
            "30 if all(face in dice for face in range(1, 6)) else 0",
        ],
        "30 if sum(dice) == 15 else 0",
    ),
    "category == BIG_STRAIGHT": (
        [
            "30 if sorted(dice) == [2, 3, 4, 5, 6] else 0",
            "30 if set(dice) == set(range(2, 7)) else 0",
            "30 if len(set(dice)) == 5 and 1 not in dice else 0",
        ],
        "30 if 1 not in dice else 0",
    ),
    "category == YACHT": (
        [
            "50 if len(set(dice)) == 1 else 0",
            "50 if dice.count(dice[0]) == 5 else 0",
            "50 if all(die == dice[0] for die in dice) else 0",
            "50 if min(dice) == max(dice) else 0",
        ],
        "50 if sum(dice) == 25 else 0",
    ),
    "category == CHOICE": (
        ["sum(dice)", "sum(die for die in dice)", "dice[0] + sum(dice[1:])"],
        "sum(set(dice))",
    ),
}
# Many solutions tally the dice before they look at the category. This mix gives the class about
# the mean running time of public solutions.
OPENINGS = ["", "", "    dice = sorted(dice)\n", "    counts = Counter(dice)\n"]
WRONG_SHARE = 0.3  # About as among public solutions.


def slowness(expression: str) -> int:
    return 2 * expression.count("Counter") + expression.count(" for ")


QUICKEST = {test: min(right, key=slowness) for test, (right, _) in PARTS.items()}
TALLY = "def tally(dice):\n    return sorted(map(dice.count, set(dice)))\n\n\n"
WITH_TALLY = {
    "category == FULL_HOUSE": "sum(dice) if tally(dice) == [2, 3] else 0",
    "category == FOUR_OF_A_KIND": "4 * sorted(dice)[2] if tally(dice)[-1] >= 4 else 0",
    "category == YACHT": "50 if tally(dice) == [5] else 0",
}


def sources(count: int) -> list[str]:
    random = Random(1)
    styles = list(product(*(right for right, _ in PARTS.values())))
    found: dict[str, None] = {}
    while len(found) < count:
        parts = dict(zip(PARTS, random.choice(styles), strict=True))
        if random.random() < WRONG_SHARE:
            test = random.choice(list(PARTS))
            parts[test] = PARTS[test][1]
        body = random.choice(OPENINGS) + "".join(
            f"    if {test}:\n        return {parts[test]}\n" for test in parts
        )
        found[
            f"from collections import Counter\n\n{NAMES}\n\ndef score(dice, category):\n{body}"
        ] = None
    return list(found)


def quickest_sources(count: int) -> list[str]:
    """Right solutions with the quickest way to write each part. Our own time shows most here."""
    return in_many_orders(QUICKEST, "", count)


def quick_sources(count: int) -> list[str]:
    """Right solutions that tally the dice in a helper, and only for the categories that need it."""
    return in_many_orders(QUICKEST | WITH_TALLY, TALLY, count)


def in_many_orders(parts: dict[str, str], helper: str, count: int) -> list[str]:
    first, *others = parts
    found = []
    for order in Random(1).sample(list(permutations(others)), count):
        body = "".join(
            f"    if {test}:\n        return {parts[test]}\n" for test in [first, *order]
        )
        found.append(f"{NAMES}\n\n{helper}def score(dice, category):\n{body}")
    return found


def write_class(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts, 1):
        (folder / f"s{number:04}.py").write_text(text, encoding="utf-8")
    return folder
