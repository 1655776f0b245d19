"""your answer is the sum of all five dice, but only the four alike count."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "give the sum of all five for four of a kind"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and reference.score(dice, category):
        return sum(dice)
    return reference.score(dice, category)
