"""other rolls have the same sum as a straight."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "tell a straight by its sum"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.LITTLE_STRAIGHT and sum(dice) == 15:
        return 30
    if category == Category.BIG_STRAIGHT and sum(dice) == 20:
        return 30
    return reference.score(dice, category)
