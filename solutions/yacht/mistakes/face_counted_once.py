"""a face that appears several times is counted only once."""

import reference
from reference import Category

STAGES = ["numbers"]
SUMMARY = "count a face only once"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES and category in dice:
        return int(category)
    return reference.score(dice, category)
