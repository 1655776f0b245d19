"""with a die left over, the others still get their points. The score should be 0."""

import reference

STAGES = ["dead_dice"]
SUMMARY = "score a selection with a die left over"
MATCH = "part"


def score(dice: list[int]) -> int:
    return reference.score(reference.best_selection(dice))
