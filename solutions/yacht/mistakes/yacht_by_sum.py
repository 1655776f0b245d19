"""a roll scores when it adds up to 25, even if its dice are not all the same."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "score the rolls that add up to 25 as a yacht"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT:
        return reference.score([5, 5, 5, 5, 5], category) if sum(dice) == 25 else 0
    return reference.score(dice, category)
