"""five alike score as a full house, but the three and the two must differ."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take five alike for a full house"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and len(set(dice)) == 1:
        return sum(dice)
    return reference.score(dice, category)
