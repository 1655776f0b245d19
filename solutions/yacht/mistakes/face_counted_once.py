"""when several dice show the face, your answer counts only one of them."""

import reference
from reference import Category

STAGES = ["numbers"]
SUMMARY = "give one die's points when several match"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES and category in dice:
        return int(category)
    return reference.score(dice, category)
