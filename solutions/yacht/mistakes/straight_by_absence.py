"""ruling out the one wrong face does not make sure that all the right ones are there."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "tell a straight by the face that is missing"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.LITTLE_STRAIGHT and 6 not in dice:
        return 30
    if category == Category.BIG_STRAIGHT and 1 not in dice:
        return 30
    return reference.score(dice, category)
