"""your answer is the value of rolling once and then banking, but rolling on is sometimes worth
more.
"""

import reference
from reference import Points

STAGES = ["solve"]
SUMMARY = "give the value of only one more roll"


def roll_value(turn_total: int, dice_left: int, points: Points) -> float:
    return reference.roll_values(turn_total, turn_total, points)[turn_total, dice_left]
