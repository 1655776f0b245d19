"""two 1s, or two 5s, get the points of one."""

import reference

STAGES = ["singles"]
SUMMARY = "give two equal singles the points of one"


def score(dice: list[int]) -> int:
    if dice and reference.score(dice) and len(dice) < 5 and max(map(dice.count, dice)) < 3:
        return reference.score(list(set(dice)))
    return reference.score(dice)
