"""your function wants every die to score, but one die that scores is enough."""

import reference

STAGES = ["has_score"]
SUMMARY = "call a roll with a die left over a bust"


def has_score(roll: list[int]) -> bool:
    return reference.score(roll) > 0
