"""four or five alike score as a full house. A full house is three of one face and two of
another."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take four or five alike for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and len(set(dice)) <= 2:
        return sum(dice)
    return reference.score(dice, category)
