"""every roll with two triples gets too few points. Both triples count."""

from collections import Counter

import reference

STAGES = ["triples"]
SUMMARY = "get every roll of two triples wrong"
MATCH = "inputs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [3, 3]:
        return reference.score([min(dice)] * 3)
    return reference.score(dice)
