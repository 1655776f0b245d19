"""the die that is not one of the four is being counted too."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "add all five dice for four of a kind"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and reference.score(dice, category):
        return sum(dice)
    return reference.score(dice, category)
