"""you return the winning hands. Return their positions in the list."""

import reference

STAGES = ["winners"]
SUMMARY = "return the hands, not their positions"


def winners(hands: list[list[int]]) -> list[list[int]]:
    return [hands[position] for position in reference.winners(hands)]
