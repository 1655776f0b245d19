"""a straight can come in any order."""

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "expect a straight in rising order"
MATCH = "inputs"


def score(dice: list[int]) -> int:
    if len(set(dice)) == 6 and dice != sorted(dice):
        return 0
    return reference.score(dice)
