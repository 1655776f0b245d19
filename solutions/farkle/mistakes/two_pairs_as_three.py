"""some rolls with only two pairs get the points of three."""

from collections import Counter

import reference

STAGES = ["dead_dice"]
SUMMARY = "take two pairs for three"
MATCH = "part"


def score(dice: list[int]) -> int:
    if list(Counter(dice).values()).count(2) == 2:
        return reference.score([2, 2, 3, 3, 4, 4])
    return reference.score(dice)
