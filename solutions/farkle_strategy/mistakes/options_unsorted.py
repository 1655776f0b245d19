"""the table's keys are sorted, and a roll need not be."""

from itertools import combinations

from reference import Dice, Points

STAGES = ["options"]
SUMMARY = "look up keeps without sorting them"


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    parts = {part for n in range(1, 7) for part in combinations(roll, n)}
    return list(parts & points.keys())
