"""a roll with a die left over is called a bust, but one scoring die is enough."""

import reference

STAGES = ["has_score"]
SUMMARY = "call a roll with a die left over a bust"


def has_score(roll: list[int]) -> bool:
    return reference.score(roll) > 0
