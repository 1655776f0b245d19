"""dice with the same face are being added only once."""

import reference
from reference import Category

STAGES = ["choice"]
SUMMARY = "add each face only once in choice"


def score(dice: list[int], category: Category) -> int:
    if category == Category.CHOICE:
        return sum(set(dice))
    return reference.score(dice, category)
