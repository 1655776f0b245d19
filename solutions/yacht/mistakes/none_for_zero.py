"""dice that do not fit the category still need a score."""

import reference
from reference import Category

STAGES = ["numbers", "yacht", "four_of_a_kind", "full_house", "straights"]
SUMMARY = "return nothing when the dice do not fit"
MATCH = "part"


def score(dice: list[int], category: Category) -> int | None:
    if reference.score(dice, category) == 0:
        return None
    return reference.score(dice, category)
