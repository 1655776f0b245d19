"""the keep of all the dice is never listed, even when it scores."""

import reference
from reference import Dice, Points

STAGES = ["options"]
SUMMARY = "leave out the keep of all the dice"


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    return [keep for keep in reference.scoring_options(roll, points) if len(keep) < len(roll)]
