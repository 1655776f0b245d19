"""a category that has been filled is still being offered in later rounds."""

import reference
from reference import Category

STAGES = ["game"]
SUMMARY = "use a category more than once"


def play_game(rolls: list[list[int]]) -> int:
    return sum(max(reference.score(dice, category) for category in Category) for dice in rolls)
