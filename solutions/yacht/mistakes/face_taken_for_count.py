"""with two faces in the roll, your answer depends on the first die: 0 if it is a 1 or a 4, and
otherwise the sum. Only the sizes of the two groups matter.
"""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "accept or refuse a full house by its first die"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        return sum(dice) if len(set(dice)) == 2 and dice[0] not in (1, 4) else 0
    return reference.score(dice, category)
