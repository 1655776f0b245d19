"""five and six alike get 3 and 4 times the triple's points, but each extra die must double them."""

from collections import Counter

import reference

STAGES = ["larger_sets"]
SUMMARY = "give five and six alike 3 and 4 times the triple"


def score(dice: list[int]) -> int:
    for face, count in Counter(dice).items():
        if count > 4 and reference.score(dice):
            return reference.score(dice) - {5: 1, 6: 4}[count] * reference.score([face] * 3)
    return reference.score(dice)
