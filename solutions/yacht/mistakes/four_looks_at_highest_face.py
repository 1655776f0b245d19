"""four alike get 0 when the other die is higher than they are."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "miss four of a kind when the other die is higher"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(max(dice)) < 4:
        return 0
    return reference.score(dice, category)
