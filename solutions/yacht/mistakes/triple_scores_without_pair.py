"""three alike get points even when the other two dice do not match."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "give a triple without a pair some points as a full house"
MATCH = "inputs"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE and sorted(map(dice.count, set(dice))) == [1, 1, 3]:
        return 3 * max(dice, key=dice.count)
    return reference.score(dice, category)
