"""four of one face and one of another score, but a full house is three and two."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take four and one for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and len(set(dice)) == 2:
        return sum(dice)
    return reference.score(dice, category)
