"""sorting a list in place changes it for the caller too."""

import reference
from reference import Category

STAGES = ["guards"]
SUMMARY = "sort the caller's list"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    dice.sort()
    return reference.score(dice, category)
