"""four or five alike also have no more than two faces, yet they are no full house."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take four or five alike for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and len(set(dice)) <= 2:
        return sum(dice)
    return reference.score(dice, category)
