"""no straight ever scores; if you compare `dice.sort()` with a list, look at what `sort`
returns.
"""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "never find a straight"


def score(dice: list[int], category: Category) -> int:
    if category in (Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT):
        return 0
    return reference.score(dice, category)
