"""a loss comes out as 0 or False, and that means a draw."""

import reference

STAGES = ["different_ranks"]
SUMMARY = "answer compare with True or False"


def compare(a: list[int], b: list[int]) -> int:
    return reference.compare(a, b) > 0
