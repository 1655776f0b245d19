"""some dice score nothing, but the others still get their points. Then the score must be 0."""

import reference

STAGES = ["dead_dice"]
SUMMARY = "score a selection with a die left over"
MATCH = "part"


def score(dice: list[int]) -> int:
    return reference.score(reference.best_selection(dice))
