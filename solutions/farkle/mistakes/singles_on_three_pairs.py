"""1s and 5s that are part of three pairs are counted again as singles."""

from collections import Counter

import reference

STAGES = ["straight_and_pairs"]
SUMMARY = "add singles on top of three pairs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [2, 2, 2]:
        return 750 + 100 * dice.count(1) + 50 * dice.count(5)
    return reference.score(dice)
