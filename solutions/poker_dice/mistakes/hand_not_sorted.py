"""these are the right dice, in the wrong order."""

import reference
from reference import Player, Roll

STAGES = ["turn"]
SUMMARY = "return the hand in the wrong order"


def play_turn(player: Player, roll: Roll) -> list[int]:
    return reference.play_turn(player, roll)[::-1]
