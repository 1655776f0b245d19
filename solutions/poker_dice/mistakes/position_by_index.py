"""two equal hands are in different places, but a search finds the first each time."""

import reference

STAGES = ["winners"]
SUMMARY = "give equal hands the same position"


def winners(hands: list[list[int]]) -> list[int]:
    return [hands.index(hands[position]) for position in reference.winners(hands)]
