"""some rolls score though their dice differ. In each, one die equals the average."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "score different dice with a yacht's sum"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and sum(dice) / 5 in dice:
        return reference.score([5, 5, 5, 5, 5], category)
    return reference.score(dice, category)
