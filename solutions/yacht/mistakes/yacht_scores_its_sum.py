"""a yacht gets the sum of its dice, but it is worth the same whichever face it shows."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "give a yacht the sum of its dice"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and len(set(dice)) == 1:
        return sum(dice)
    return reference.score(dice, category)
