"""every answer is what the dice would score in YACHT, as if the two categories were the same."""

import reference
from reference import Category

STAGES = ["numbers", "choice", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "score other categories as yacht"


def score(dice: list[int], category: Category) -> int:
    return reference.score(dice, Category.YACHT)
