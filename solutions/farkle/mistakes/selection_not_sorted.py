"""these are the right dice, in the wrong order."""

import reference

STAGES = ["best_selection"]
SUMMARY = "leave the selection unsorted"


def best_selection(roll: list[int]) -> list[int]:
    return [die for die in roll if die in reference.best_selection(roll)]
