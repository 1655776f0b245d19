"""four alike and a pair score as three pairs, which need three different faces."""

from collections import Counter

import reference

STAGES = ["dead_dice"]
SUMMARY = "take four alike and a pair for three pairs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [2, 4] and not reference.score(dice):
        return reference.score([2, 2, 3, 3, 4, 4])
    return reference.score(dice)
