"""every roll gets 0 here, the straights too."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "give every straight 0"


def score(dice: list[int], category: Category) -> int:
    if category in (Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT):
        return 0
    return reference.score(dice, category)
