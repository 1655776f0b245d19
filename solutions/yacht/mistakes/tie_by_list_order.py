"""a tie goes to the earliest in the list that you are given, but `Category`'s order decides."""

import reference
from reference import Category

STAGES = ["best_category"]
SUMMARY = "break a tie by the order of the list"


def best_category(dice: list[int], open_categories: list[Category]) -> Category:
    return max(open_categories, key=lambda category: reference.score(dice, category))
