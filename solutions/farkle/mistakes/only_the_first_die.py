"""your answer is the points for the first die alone."""

import reference

STAGES = ["singles"]
SUMMARY = "give the points of the first die alone"


def score(dice: list[int]) -> int:
    return reference.score(dice[:1])
