"""the little and the big straight each score only in their own category."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "accept one straight for the other"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category in (Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT) and sorted(dice) in (
        [1, 2, 3, 4, 5],
        [2, 3, 4, 5, 6],
    ):
        return 30
    return reference.score(dice, category)
