"""a straight is right only when its dice come in rising order."""

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "get a straight right only in rising order"
MATCH = "inputs"


def score(dice: list[int]) -> int:
    if len(set(dice)) == 6 and dice != sorted(dice):
        return 0
    return reference.score(dice)
