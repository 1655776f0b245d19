"""sorting a list in place changes it for the caller too."""

import reference

STAGES = ["guards"]
SUMMARY = "sort the caller's list"
MATCH = "part"


def score(dice: list[int]) -> int:
    dice.sort()
    return reference.score(dice)
