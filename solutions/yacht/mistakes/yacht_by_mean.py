"""different dice can have the same sum, or average, as five equal ones."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "test for a yacht with the average"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and sum(dice) / 5 in dice:
        return 50
    return reference.score(dice, category)
