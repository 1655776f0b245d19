"""some rolls with only four alike score as a yacht."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "take four alike for a yacht"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and max(map(dice.count, dice)) == 4:
        return reference.score([5, 5, 5, 5, 5], category)
    return reference.score(dice, category)
