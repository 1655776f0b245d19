"""three 1s do not follow the rule for the other triples."""

import reference

STAGES = ["triples"]
SUMMARY = "score three 1s like any other triple"


def score(dice: list[int]) -> int:
    if dice.count(1) == 3 and reference.score(dice):
        return reference.score(dice) - 900
    return reference.score(dice)
