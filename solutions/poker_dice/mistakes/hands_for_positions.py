"""those are the winning hands. The answer is where they stand in the list."""

import reference

STAGES = ["winners"]
SUMMARY = "return the hands, not their positions"


def winners(hands: list[list[int]]) -> list[list[int]]:
    return [hands[position] for position in reference.winners(hands)]
