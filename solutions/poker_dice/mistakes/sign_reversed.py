"""positive and negative are swapped. The answer must be positive when `a` wins."""

import reference

STAGES = ["different_ranks"]
SUMMARY = "give the result the wrong way round"


def compare(a: list[int], b: list[int]) -> int:
    return reference.compare(b, a)
