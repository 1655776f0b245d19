"""three alike is not enough, the other two dice must match too."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take any triple for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and 3 in map(dice.count, dice):
        return sum(dice)
    return reference.score(dice, category)
