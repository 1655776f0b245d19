"""five 5s get the right points and other yachts do not, but the face makes no difference."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "get the points of a yacht right only for 5s"
MATCH = "inputs"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and len(set(dice)) == 1:
        return reference.score(dice, category) * dice[0] // 5
    return reference.score(dice, category)
