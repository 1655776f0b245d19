"""a player can only set aside dice that have just been rolled."""

from collections import Counter

import reference
from reference import Player, Roll

STAGES = ["turn"]
SUMMARY = "trust the player's choice of dice"
MATCH = "inputs"


def play_turn(player: Player, roll: Roll) -> list[int]:
    def trusting(aside: list[int], rolled: list[int]) -> list[int]:
        return list((Counter(player(aside, rolled)) & Counter(rolled)).elements())

    return reference.play_turn(trusting, roll)
