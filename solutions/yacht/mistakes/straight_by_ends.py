"""rolls with the straight's lowest and highest face score, even with one between them missing."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "score a straight that has only its ends"
MATCH = "part"

STRAIGHTS = {Category.LITTLE_STRAIGHT: [1, 2, 3, 4, 5], Category.BIG_STRAIGHT: [2, 3, 4, 5, 6]}


def score(dice: list[int], category: Category) -> int:
    if category in STRAIGHTS and STRAIGHTS[category][0] in dice and STRAIGHTS[category][-1] in dice:
        return reference.score(STRAIGHTS[category], category)
    return reference.score(dice, category)
