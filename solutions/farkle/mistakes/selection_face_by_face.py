"""some dice score only together with all the others."""

import reference

STAGES = ["best_selection"]
SUMMARY = "miss the straight and three pairs in a selection"


def best_selection(roll: list[int]) -> list[int]:
    return sorted(die for die in roll if reference.score([die] * roll.count(die)))
