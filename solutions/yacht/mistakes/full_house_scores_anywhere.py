"""a full house gets the sum of its dice even when another category was asked for."""

import reference
from reference import Category

STAGES = ["yacht", "four_of_a_kind", "straights"]
SUMMARY = "let a full house score in another category"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if reference.score(dice, Category.FULL_HOUSE) and category > Category.SIXES:
        return sum(dice)
    return reference.score(dice, category)
