"""rolls that have the same sum as the straight score, though they are not one."""

import reference
from reference import Category

STAGES = ["straights"]
SUMMARY = "score other rolls with a straight's sum"
MATCH = "part"

STRAIGHTS = {Category.LITTLE_STRAIGHT: [1, 2, 3, 4, 5], Category.BIG_STRAIGHT: [2, 3, 4, 5, 6]}


def score(dice: list[int], category: Category) -> int:
    if category in STRAIGHTS and sum(dice) == sum(STRAIGHTS[category]):
        return reference.score(STRAIGHTS[category], category)
    return reference.score(dice, category)
