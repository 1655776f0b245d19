"""each die is one too low: faces start at 1."""

import reference

STAGES = ["enumerate"]
SUMMARY = "number the faces from 0"


def roll_from_index(index: int, n: int) -> list[int]:
    return [die - 1 for die in reference.roll_from_index(index, n)]
