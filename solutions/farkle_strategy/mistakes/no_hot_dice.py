"""when every die has scored, the turn can go on."""

import reference
from reference import Points, Policy, Roll

STAGES = ["turn"]
SUMMARY = "end the turn at hot dice"
MATCH = "inputs"


def play_turn(policy: Policy, points: Points, roll: Roll) -> int:
    stopping = {dice: (keep, again and keep != dice) for dice, (keep, again) in policy.items()}
    return reference.play_turn(stopping, points, roll)
