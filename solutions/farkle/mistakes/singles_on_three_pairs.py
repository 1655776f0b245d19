"""1s and 5s in three pairs get their points as singles on top, but each die counts once."""

from collections import Counter

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "add singles on top of three pairs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [2, 2, 2]:
        return reference.score([2, 2, 3, 3, 4, 4]) + 100 * dice.count(1) + 50 * dice.count(5)
    return reference.score(dice)
