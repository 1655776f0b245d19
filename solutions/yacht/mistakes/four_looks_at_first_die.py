"""four alike get 0 when the first die is the different one."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "miss four of a kind when the other die is first"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(dice[0]) < 4:
        return 0
    return reference.score(dice, category)
