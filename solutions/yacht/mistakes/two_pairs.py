"""two pairs and one other die score as a full house."""

from collections import Counter

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "take two pairs for a full house"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and sorted(Counter(dice).values()) == [1, 2, 2]:
        return sum(dice)
    return reference.score(dice, category)
