"""digits start at 0, and the faces of a die do not."""

import reference

STAGES = ["enumerate"]
SUMMARY = "number the faces from 0"


def roll_from_index(index: int, n: int) -> list[int]:
    return [die - 1 for die in reference.roll_from_index(index, n)]
