"""a second 1, or a second 5, scores as much as the first."""

import reference

STAGES = ["singles"]
SUMMARY = "count each kind of single only once"


def score(dice: list[int]) -> int:
    if dice and reference.score(dice) and len(dice) < 5 and max(map(dice.count, dice)) < 3:
        return reference.score(list(set(dice)))
    return reference.score(dice)
