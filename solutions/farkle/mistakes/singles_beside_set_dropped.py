"""your answer is the points for the set alone. The 1s and 5s beside it must be added."""

from collections import Counter

import reference

STAGES = ["larger_sets"]
SUMMARY = "drop the singles beside a larger set"


def score(dice: list[int]) -> int:
    for face, count in Counter(dice).items():
        if count > 3 and reference.score(dice):
            return reference.score([face] * count)
    return reference.score(dice)
