"""a die that scores nothing is being ignored, but it spoils the whole selection."""

import reference

STAGES = ["dead_dice"]
SUMMARY = "ignore the dice that do not score"
MATCH = "part"


def score(dice: list[int]) -> int:
    return reference.score(reference.best_selection(dice))
