"""three 1s get 100 times their face, but they have a rule of their own."""

import reference

STAGES = ["triples"]
SUMMARY = "score three 1s like any other triple"


def score(dice: list[int]) -> int:
    if dice.count(1) == 3 and reference.score(dice):
        return reference.score(dice) - reference.score([1, 1, 1]) + 100
    return reference.score(dice)
