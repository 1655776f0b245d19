"""two identical hands both get the position of the first, but each has its own."""

import reference

STAGES = ["winners"]
SUMMARY = "give equal hands the same position"


def winners(hands: list[list[int]]) -> list[int]:
    return [hands.index(hands[position]) for position in reference.winners(hands)]
