"""five alike get the sum of all five, but only four of them count."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "count all of five alike as four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and len(set(dice)) == 1:
        return sum(dice)
    return reference.score(dice, category)
