"""three 1s or three 5s also get points as singles. Each die counts only once."""

import reference

STAGES = ["triples"]
SUMMARY = "count a triple's dice as singles too"
MATCH = "part"


def score(dice: list[int]) -> int:
    again = sum(3 * each for face, each in reference.SINGLES.items() if dice.count(face) == 3)
    points = reference.score(dice)
    return points + again if points else 0
