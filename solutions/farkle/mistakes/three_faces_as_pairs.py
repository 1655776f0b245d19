"""six dice with three different faces need not be three pairs."""

import reference

STAGES = ["dead_dice"]
SUMMARY = "take any six dice of three faces for three pairs"
MATCH = "part"


def score(dice: list[int]) -> int:
    if len(dice) == 6 and len(set(dice)) == 3:
        return 750
    return reference.score(dice)
