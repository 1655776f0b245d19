"""each die after the third doubles the points, which is more than adding the triple again."""

from collections import Counter

import reference

STAGES = ["larger_sets"]
SUMMARY = "add a triple for each extra die instead of doubling"


def score(dice: list[int]) -> int:
    for face, count in Counter(dice).items():
        if count > 4 and reference.score(dice):
            return reference.score(dice) - {5: 1, 6: 4}[count] * reference.score([face] * 3)
    return reference.score(dice)
