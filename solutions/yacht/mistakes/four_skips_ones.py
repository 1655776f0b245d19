"""four 1s are never found, so look at where your search of the faces starts."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "skip the ones in four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(1) >= 4:
        return 0
    return reference.score(dice, category)
