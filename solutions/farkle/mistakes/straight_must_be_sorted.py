"""a straight gets its points only when its dice are in order from 1 to 6."""

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "get a straight right only in rising order"
MATCH = "inputs"


def score(dice: list[int]) -> int:
    if len(set(dice)) == 6 and dice != sorted(dice):
        return 0
    return reference.score(dice)
