"""every roll gets the points, whether or not it is a full house."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "give every roll the points of a full house"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        return sum(dice)
    return reference.score(dice, category)
