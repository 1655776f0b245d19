"""keeping every die is an option too, so look at where your range of sizes ends."""

import reference
from reference import Dice, Points

STAGES = ["options"]
SUMMARY = "leave out the keep of all the dice"


def scoring_options(roll: list[int], points: Points) -> list[Dice]:
    return [keep for keep in reference.scoring_options(roll, points) if len(keep) < len(roll)]
