"""three pairs need three different faces, so four alike are not two of them."""

from collections import Counter

import reference

STAGES = ["dead_dice"]
SUMMARY = "take four alike and a pair for three pairs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [2, 4] and not reference.score(dice):
        return 750
    return reference.score(dice)
