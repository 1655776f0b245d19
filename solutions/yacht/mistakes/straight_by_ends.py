"""having the lowest and the highest face does not make a straight: the ones between count too."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "check only the ends of a straight"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.LITTLE_STRAIGHT and 1 in dice and 5 in dice:
        return 30
    if category == Category.BIG_STRAIGHT and 2 in dice and 6 in dice:
        return 30
    return reference.score(dice, category)
