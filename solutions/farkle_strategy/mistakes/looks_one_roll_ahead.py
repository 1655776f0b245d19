"""after the next roll you always bank, but rolling on is sometimes worth more."""

import reference
from reference import Points

STAGES = ["solve"]
SUMMARY = "look only one roll ahead"


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    return reference.roll_values(turn_total, turn_total, points)[turn_total, dice_left]
