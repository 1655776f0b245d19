"""no part of your function answers for this category yet."""

import reference
from reference import Category

STAGES = ["choice", "yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "have no code for a category"


def score(dice: list[int], category: Category) -> int | None:
    if category > Category.SIXES:
        return None
    return reference.score(dice, category)
