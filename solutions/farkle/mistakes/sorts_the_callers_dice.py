"""your function changes the list that it is given. Work on a copy."""

import reference

STAGES = ["guards"]
SUMMARY = "change the caller's list"
MATCH = "part"


def score(dice: list[int]) -> int:
    dice.sort()
    return reference.score(dice)
