"""the right rolls score, but they get the wrong number of points."""

import reference
from reference import Category

STAGES = ["yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "find the right rolls, but give them the wrong points"
MATCH = "amount"


def score(dice: list[int], category: Category) -> int:
    points = reference.score(dice, category)
    return points + 1 if points else 0
