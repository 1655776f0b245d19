"""positions in a list start at 0."""

import reference

STAGES = ["winners"]
SUMMARY = "count positions from 1"


def winners(hands: list[list[int]]) -> list[int]:
    return [position + 1 for position in reference.winners(hands)]
