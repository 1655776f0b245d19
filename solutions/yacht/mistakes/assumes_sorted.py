"""your code is right when the dice come in rising order, but they can come in any."""

import reference
from reference import Category

STAGES = ["full_house", "straights"]
SUMMARY = "expect the dice in rising order"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category in range(Category.FULL_HOUSE, Category.YACHT) and dice != sorted(dice):
        return 0
    return reference.score(dice, category)
