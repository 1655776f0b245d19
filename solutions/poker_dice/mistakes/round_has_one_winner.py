"""when several players share a round, only the first is named."""

import reference
from reference import Player, Roll

STAGES = ["round"]
SUMMARY = "name only one winner of a round"


def play_round(players: list[Player], roll: Roll) -> list[int]:
    return reference.play_round(players, roll)[:1]
