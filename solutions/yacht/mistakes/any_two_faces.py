"""two different faces can also be split four and one."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take four and one for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and len(set(dice)) == 2:
        return sum(dice)
    return reference.score(dice, category)
