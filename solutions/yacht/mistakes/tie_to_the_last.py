"""a tie goes to the last of the equal categories, but the first should win it."""

import reference
from reference import Category

STAGES = ["best_category"]
SUMMARY = "give a tie to the last category"


def best_category(dice: list[int], open_categories: list[Category]) -> Category:
    return max(open_categories, key=lambda category: (reference.score(dice, category), category))
