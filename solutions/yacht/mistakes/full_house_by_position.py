"""your test depends on where the dice stand in the list, but they can come in any order."""

import reference
from reference import Category

STAGES = ["full_house"]
SUMMARY = "judge a full house by the order of the dice"


def score(dice: list[int], category: Category) -> int:
    if category == Category.FULL_HOUSE:
        return sum(dice) if len(set(dice[:4])) == len(set(dice[1:])) == 2 else 0
    return reference.score(dice, category)
