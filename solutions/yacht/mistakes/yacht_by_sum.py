"""the sum of the dice does not tell you whether they are all alike."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "take a sum of 25 for a yacht"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT:
        return 50 if sum(dice) == 25 else 0
    return reference.score(dice, category)
