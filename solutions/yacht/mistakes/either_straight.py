"""one straight scores in the other's category, but each scores only in its own."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "accept one straight for the other"
MATCH = "part"

STRAIGHTS = {Category.LITTLE_STRAIGHT: [1, 2, 3, 4, 5], Category.BIG_STRAIGHT: [2, 3, 4, 5, 6]}


def score(dice: list[int], category: Category) -> int:
    if category in STRAIGHTS and sorted(dice) in STRAIGHTS.values():
        return reference.score(STRAIGHTS[category], category)
    return reference.score(dice, category)
