"""when the different die is the highest, your answer is four times that die."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "score the other die's face when it is higher"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and reference.score(dice, category):
        return 4 * max(dice)
    return reference.score(dice, category)
