"""a roll can hold two triples, and only one is being counted."""

from collections import Counter

import reference

STAGES = ["triples"]
SUMMARY = "drop the second triple"
MATCH = "inputs"


def score(dice: list[int]) -> int:
    if sorted(Counter(dice).values()) == [3, 3]:
        return reference.score([min(dice)] * 3)
    return reference.score(dice)
