"""several hands can share the win."""

import reference

STAGES = ["winners"]
SUMMARY = "name only one of the winners"
MATCH = "inputs"


def winners(hands: list[list[int]]) -> list[int]:
    return reference.winners(hands)[:1]
