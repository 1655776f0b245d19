"""a die's face is being used as if it said how many dice there are."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "mix up a count and a face in a full house"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        return sum(dice) if len(set(dice)) == 2 and dice[0] not in (1, 4) else 0
    return reference.score(dice, category)
