"""the turns that go wrong are those with hot dice: when every die has scored, all six are rolled
again.
"""

import reference
from reference import Points, Policy, Roll

STAGES = ["turn"]
SUMMARY = "go wrong on hot dice"
MATCH = "inputs"


def play_turn(policy: Policy, points: Points, roll: Roll) -> int:
    stopping = {dice: (keep, again and keep != dice) for dice, (keep, again) in policy.items()}
    return reference.play_turn(stopping, points, roll)
