"""a number that says how many dice is being used as if it were a face."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "mix up a count and a face in a full house"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        count = dice.count(min(dice))
        return sum(dice) if len(set(dice)) == 2 and dice.count(count) in (2, 3) else 0
    return reference.score(dice, category)
