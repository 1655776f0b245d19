"""the odd die may be lower than the four, as well as higher."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "look only at the lowest face for four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(min(dice)) < 4:
        return 0
    return reference.score(dice, category)
