"""1s and 5s that are part of a triple are counted again as singles."""

import reference

STAGES = ["triples"]
SUMMARY = "count a triple's dice as singles too"
MATCH = "part"


def score(dice: list[int]) -> int:
    again = sum(3 * each for face, each in reference.SINGLES.items() if dice.count(face) == 3)
    return reference.score(dice) and reference.score(dice) + again
