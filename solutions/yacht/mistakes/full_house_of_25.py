"""every full house gets 25, as in Yahtzee. Here its score depends on its dice."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "give a full house 25 points"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and reference.score(dice, category):
        return 25
    return reference.score(dice, category)
