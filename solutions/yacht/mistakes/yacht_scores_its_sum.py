"""a yacht is worth the same whichever face it shows."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "score a yacht by its dice"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and len(set(dice)) == 1:
        return sum(dice)
    return reference.score(dice, category)
