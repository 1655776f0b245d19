"""every answer is what the dice would score in ONES, as if the two categories were the same."""

import reference
from reference import Category

STAGES = ["numbers", "choice", "yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "score other categories as ones"


def score(dice: list[int], category: Category) -> int:
    return reference.score(dice, Category.ONES)
