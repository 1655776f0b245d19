"""the function returns at the first die, before it has seen the others."""

import reference

STAGES = ["singles"]
SUMMARY = "return after the first die"


def score(dice: list[int]) -> int:
    return reference.score(dice[:1])
