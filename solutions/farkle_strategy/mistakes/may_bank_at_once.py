"""the question is what rolling is worth, even where banking now would be better."""

import reference
from reference import Points

STAGES = ["solve"]
SUMMARY = "allow banking before the first roll"


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    return max(turn_total, reference.roll_value(turn_total, dice_left, points))
