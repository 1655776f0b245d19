"""the first die may be the odd one out, so do not give up after it."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "look only at the first die for four of a kind"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(dice[0]) < 4:
        return 0
    return reference.score(dice, category)
