"""four 6s get 0, though every other face is right."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "miss four of a kind of 6s"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and dice.count(6) >= 4:
        return 0
    return reference.score(dice, category)
