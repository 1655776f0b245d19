"""a keep is listed several times when the roll has equal dice."""

from itertools import combinations

from reference import Dice, Points

STAGES = ["options"]
SUMMARY = "list a keep more than once"


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    parts = (part for n in range(1, 7) for part in combinations(sorted(roll), n))
    return [part for part in parts if part in points]
