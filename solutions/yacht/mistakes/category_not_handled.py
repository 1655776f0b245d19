"""your function gives None for every roll in this category."""

import reference
from reference import Category

STAGES = ["choice", "yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "give None for a whole category"


def score(dice: list[int], category: Category) -> int | None:
    if category > Category.SIXES:
        return None
    return reference.score(dice, category)
