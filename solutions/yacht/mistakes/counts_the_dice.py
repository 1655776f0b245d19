"""you count the matching dice, but each of them is worth its face."""

import reference
from reference import Category

STAGES = ["numbers"]
SUMMARY = "count the dice instead of adding them up"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES:
        return dice.count(category)
    return reference.score(dice, category)
