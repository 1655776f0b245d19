"""any five different faces score, but each straight needs its own five faces."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "score five different faces that are not the straight"
MATCH = "part"

STRAIGHTS = {Category.LITTLE_STRAIGHT: [1, 2, 3, 4, 5], Category.BIG_STRAIGHT: [2, 3, 4, 5, 6]}


def score(dice: list[int], category: Category) -> int:
    if category in STRAIGHTS and len(set(dice)) == 5:
        return reference.score(STRAIGHTS[category], category)
    return reference.score(dice, category)
