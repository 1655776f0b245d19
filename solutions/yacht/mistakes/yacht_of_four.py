"""one die is not being compared, so four alike can pass for a yacht."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "take four alike for a yacht"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and max(map(dice.count, dice)) == 4:
        return 50
    return reference.score(dice, category)
