"""in three pairs, the 1s and 5s also get points as singles. Each die counts only once."""

from collections import Counter

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "add singles on top of three pairs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [2, 2, 2]:
        return reference.score([2, 2, 3, 3, 4, 4]) + 100 * dice.count(1) + 50 * dice.count(5)
    return reference.score(dice)
