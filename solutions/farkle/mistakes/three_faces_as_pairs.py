"""six dice with three different faces score as three pairs even when they are not two of each."""

import reference

STAGES = ["triples", "larger_sets", "dead_dice"]
SUMMARY = "take any six dice of three faces for three pairs"
MATCH = "part"


def score(dice: list[int]) -> int:
    if len(dice) == 6 and len(set(dice)) == 3:
        return reference.score([2, 2, 3, 3, 4, 4])
    return reference.score(dice)
