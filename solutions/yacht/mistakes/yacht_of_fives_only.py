"""only five 5s score, but five alike of any face are a yacht."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "accept only a yacht of fives"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and dice.count(5) != 5:
        return 0
    return reference.score(dice, category)
