"""three of one face and two of another score, though no four are alike."""

import reference
from reference import Category

STAGES = ["four_of_a_kind"]
SUMMARY = "take a full house for four of a kind"
MATCH = "inputs"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FOUR_OF_A_KIND and len(set(dice)) == 2:
        return 4 * sorted(dice)[2]
    return reference.score(dice, category)
