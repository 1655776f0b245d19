"""your answer is the sum of all five dice, but only those that show the face count."""

import reference
from reference import Category

STAGES = ["numbers"]
SUMMARY = "give the sum of all five for a number"


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES:
        return sum(dice)
    return reference.score(dice, category)
