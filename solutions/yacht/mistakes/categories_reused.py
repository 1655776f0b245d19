"""your total is what the game gives if a filled category can be used again."""

import reference
from reference import Category

STAGES = ["game"]
SUMMARY = "give the total of a game that reuses categories"


def play_game(rolls: list[list[int]]) -> int:
    return sum(max(reference.score(dice, category) for category in Category) for dice in rolls)
