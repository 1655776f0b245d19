"""your answer is the sum with each face taken once, but equal dice all count."""

import reference
from reference import Category

STAGES = ["choice"]
SUMMARY = "give the sum of the different faces in choice"


def score(dice: list[int], category: Category) -> int:
    if category == Category.CHOICE:
        return sum(set(dice))
    return reference.score(dice, category)
