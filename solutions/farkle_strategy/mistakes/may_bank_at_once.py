"""where banking is better you give the turn's total, but the question is what rolling is worth."""

import reference
from reference import Points

STAGES = ["solve"]
SUMMARY = "give the value of banking when it is better"


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    return max(turn_total, reference.roll_value(turn_total, dice_left, points))
