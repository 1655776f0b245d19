"""two pairs are passing for three."""

from collections import Counter

import reference

STAGES = ["dead_dice"]
SUMMARY = "take two pairs for three"
MATCH = "part"


def score(dice: list[int]) -> int:
    if list(Counter(dice).values()).count(2) == 2:
        return 750
    return reference.score(dice)
