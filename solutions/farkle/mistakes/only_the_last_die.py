"""your answer is the points for the last die alone."""

import reference

STAGES = ["singles"]
SUMMARY = "give the points of the last die alone"


def score(dice: list[int]) -> int:
    return reference.score(dice[-1:])
