"""every roll with three or more alike scores, but a full house also needs a separate pair."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take three or more alike for a full house"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and max(map(dice.count, dice)) >= 3:
        return sum(dice)
    return reference.score(dice, category)
