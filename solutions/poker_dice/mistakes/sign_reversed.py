"""the signs are the wrong way round: the answer speaks for the first hand."""

import reference

STAGES = ["different_ranks"]
SUMMARY = "give the result the wrong way round"


def compare(a: list[int], b: list[int]) -> int:
    return reference.compare(b, a)
