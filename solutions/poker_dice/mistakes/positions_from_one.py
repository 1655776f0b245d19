"""each position is one too high: the first hand is at 0."""

import reference

STAGES = ["winners"]
SUMMARY = "give positions that are one too high"


def winners(hands: list[list[int]]) -> list[int]:
    return [position + 1 for position in reference.winners(hands)]
