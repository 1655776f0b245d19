"""most full houses get 0, depending on their faces. Only the sizes of the two groups matter."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "accept or refuse a full house by its faces"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        count = dice.count(min(dice))
        return sum(dice) if len(set(dice)) == 2 and dice.count(count) in (2, 3) else 0
    return reference.score(dice, category)
