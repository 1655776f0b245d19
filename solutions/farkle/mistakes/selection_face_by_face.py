"""dice are left out of a straight and of three pairs, where all six score together."""

import reference

STAGES = ["best_selection"]
SUMMARY = "miss the straight and three pairs in a selection"


def best_selection(roll: list[int]) -> list[int]:
    return sorted(die for die in roll if reference.score([die] * roll.count(die)))
