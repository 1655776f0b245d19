"""the list that you are given is changed after the call, and the caller sees that too."""

import reference
from reference import Category

STAGES = ["guards"]
SUMMARY = "change the caller's list"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    dice.sort()
    return reference.score(dice, category)
