"""dice that do not fit the category get None, but they should score 0."""

import reference
from reference import Category

STAGES = ["numbers", "yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "give None when the dice do not fit"
MATCH = "part"


def score(dice: list[int], category: Category) -> int | None:
    if reference.score(dice, category) == 0:
        return None
    return reference.score(dice, category)
