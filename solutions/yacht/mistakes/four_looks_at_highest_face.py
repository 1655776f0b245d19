"""the odd die may be higher than the four, as well as lower."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "look only at the highest face for four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(max(dice)) < 4:
        return 0
    return reference.score(dice, category)
