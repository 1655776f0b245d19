"""rolls with a pair score even when the other three dice do not match."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "score a pair without a triple as a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and 2 in map(dice.count, dice):
        return sum(dice)
    return reference.score(dice, category)
