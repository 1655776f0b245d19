"""a loss comes out as 0 or False, and that means a draw."""

import reference

STAGES = ["different_ranks"]
SUMMARY = "give 0 or False for a loss"


def compare(a: list[int], b: list[int]) -> int:
    return reference.compare(a, b) > 0
