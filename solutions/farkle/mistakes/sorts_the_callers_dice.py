"""the list that you are given is changed after the call, and the caller sees that too."""

import reference

STAGES = ["guards"]
SUMMARY = "change the caller's list"
MATCH = "part"


def score(dice: list[int]) -> int:
    dice.sort()
    return reference.score(dice)
