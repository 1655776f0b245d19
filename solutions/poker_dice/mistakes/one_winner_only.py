"""your answer is wrong whenever several hands share the win."""

import reference

STAGES = ["winners"]
SUMMARY = "go wrong when hands share the win"
MATCH = "inputs"


def winners(hands: list[list[int]]) -> list[int]:
    return reference.winners(hands)[:1]
