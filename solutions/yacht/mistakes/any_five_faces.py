"""five different faces are not enough, because each straight needs its own five."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "take any five different faces for a straight"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category in (Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT) and len(set(dice)) == 5:
        return 30
    return reference.score(dice, category)
