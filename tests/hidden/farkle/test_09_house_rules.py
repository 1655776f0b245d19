from itertools import permutations
from pathlib import Path

from dice_dojo.suite import Cases, Driver, Each

from .rules import (
    BASIC,
    DISTINCT_ROLLS,
    FACES,
    STANDARD,
    STRAIGHT,
    THREE_PAIRS,
    every_roll_in_some_orders,
    legal_keeps,
)

DRIVERS = Path(__file__).with_name("drivers.py")
GENEROUS = {
    **BASIC,
    (1, 1, 1): 300,
    **{(f,) * n: points for f in FACES for n, points in [(4, 1000), (5, 2000), (6, 3000)]},
    **dict.fromkeys([STRAIGHT, *THREE_PAIRS], 1500),
    **{tuple(sorted((a, a, a, a, b, b))): 1500 for a, b in permutations(FACES, 2)},
    **{tuple(sorted((a, a, a, b, b, b))): 2500 for a, b in permutations(FACES, 2)},
}
# No table of any real house: taking its largest or its richest combination first goes wrong.
ODD = {(2,): 40, (2, 2): 60, (2, 3): 90, (3, 3, 4): 100, (2, 3, 4): 200, (4, 6): 10}
TABLES = {"standard": STANDARD, "basic": BASIC, "generous": GENEROUS, "odd": ODD, "empty": {}}
KEEPS = {name: legal_keeps(table) for name, table in TABLES.items()}
NAMES = {id(table): name for name, table in TABLES.items()}


def by_name(dice, name):
    return KEEPS[name].get(tuple(sorted(dice)), 0)


def describe(dice, table):
    name = NAMES[id(table)]
    return f"score({dice}, {table if len(table) < 7 else f'<the {name} table>'})"


ANY_TABLE = Cases(
    "score",
    lambda dice, table: by_name(dice, NAMES[id(table)]),
    Each([[], *every_roll_in_some_orders()], TABLES.values()),
    seconds=0.01,
    describe=describe,
)
OWN_TABLES = Cases(
    Driver(DRIVERS, "score_by_name", ["score", "house_table"]),
    by_name,
    Each(map(list, DISTINCT_ROLLS), ["standard", "basic", "generous"]),
    seconds=0.01,
    describe=lambda dice, name: f"score({dice}, house_table({name!r}))",
)


def test_without_a_table_the_rules_are_the_usual_ones(submission):
    submission.expect("score", [2, 2, 2, 2], gives=400)


def test_the_best_split_counts(submission):
    submission.expect("score", [2, 2], ODD, gives=80)


def test_any_table(submission):
    submission.check(ANY_TABLE)


def test_the_three_tables(submission):
    submission.check(OWN_TABLES)


def test_three_generous_ones_are_not_listed_at_less(submission):
    """Three single 1s also make 300, so `score` hides a low entry, and a table may have none."""
    submission.expect(
        Driver(DRIVERS, "listed_points", ["house_table"]),
        "generous",
        (1, 1, 1),
        gives=300,
        view=lambda points: 300 if points is None else points,
        describe=lambda name, combination: f"house_table({name!r})[{combination}]",
    )
