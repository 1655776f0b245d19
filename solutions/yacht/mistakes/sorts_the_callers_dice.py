"""your function changes the list that it is given. Work on a copy."""

import reference
from reference import Category

STAGES = ["guards"]
SUMMARY = "change the caller's list"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    dice.sort()
    return reference.score(dice, category)
