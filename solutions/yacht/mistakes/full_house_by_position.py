"""the same five dice get different answers in different orders."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "give a full house different scores in different orders"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        return sum(dice) if len(set(dice[:4])) == len(set(dice[1:])) == 2 else 0
    return reference.score(dice, category)
