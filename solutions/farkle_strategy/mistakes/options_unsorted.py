"""a keep is missed unless its dice stand in rising order in the roll."""

from itertools import combinations

from reference import Dice, Points

STAGES = ["options"]
SUMMARY = "miss keeps whose dice are out of order"


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    parts = {part for n in range(1, 7) for part in combinations(roll, n)}
    return list(parts & points.keys())
