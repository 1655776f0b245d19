"""rolls with a repeated face score, when all their faces belong to the straight. Each of its five
faces must be there.
"""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "score a straight with some of its faces missing"
MATCH = "part"

STRAIGHTS = {Category.LITTLE_STRAIGHT: [1, 2, 3, 4, 5], Category.BIG_STRAIGHT: [2, 3, 4, 5, 6]}


def score(dice: list[int], category: Category) -> int:
    if category in STRAIGHTS and set(dice) <= set(STRAIGHTS[category]):
        return reference.score(STRAIGHTS[category], category)
    return reference.score(dice, category)
