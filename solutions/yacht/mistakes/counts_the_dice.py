"""your answer is how many dice show the face. Add up their values instead."""

import reference
from reference import Category

STAGES = ["numbers"]
SUMMARY = "give the number of matching dice, not their sum"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES:
        return dice.count(category)
    return reference.score(dice, category)
