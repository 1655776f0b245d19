"""five alike get 0, but they also count as four of a kind."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "give five alike nothing as four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and len(set(dice)) == 1:
        return 0
    return reference.score(dice, category)
