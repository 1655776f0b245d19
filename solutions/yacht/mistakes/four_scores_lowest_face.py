"""the four are found, but the points come from the lowest face, which may be the odd die's."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "score the lowest face for four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and reference.score(dice, category):
        return 4 * min(dice)
    return reference.score(dice, category)
