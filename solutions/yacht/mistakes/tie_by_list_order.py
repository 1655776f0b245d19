"""a tie goes by the order of the categories themselves, not by that of the list you are given."""

import reference
from reference import Category

STAGES = ["best_category"]
SUMMARY = "break a tie by the order of the list"


def best_category(dice: list[int], open_categories: list[Category]) -> Category:
    return max(open_categories, key=lambda category: reference.score(dice, category))
