"""these are the right dice, in the wrong order."""

from collections import Counter

from reference import Player, Roll

STAGES = ["turn"]
SUMMARY = "return the hand in the wrong order"


def play_turn(player: Player, roll: Roll) -> list[int]:
    aside: list[int] = []
    for rolls_left in (2, 1, 0):
        if rolled := roll(5 - len(aside)):
            chosen = player(list(aside), rolled) if rolls_left else rolled
            if Counter(chosen) - Counter(rolled):
                raise ValueError
            aside += chosen
    return aside
