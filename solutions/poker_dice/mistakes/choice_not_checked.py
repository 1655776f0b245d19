"""there is no ValueError when a player sets aside dice that were not just rolled."""

from collections import Counter

import reference
from reference import Player, Roll

STAGES = ["turn"]
SUMMARY = "accept dice that were not rolled"
MATCH = "inputs"


def play_turn(player: Player, roll: Roll) -> list[int]:
    def trusting(aside: list[int], rolled: list[int]) -> list[int]:
        return list((Counter(player(aside, rolled)) & Counter(rolled)).elements())

    return reference.play_turn(trusting, roll)
