"""a pair is not enough, the other three dice must match too."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take any pair for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and 2 in map(dice.count, dice):
        return sum(dice)
    return reference.score(dice, category)
