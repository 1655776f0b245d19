"""only a yacht of fives gets the right points, but the face makes no difference."""

import reference
from reference import Category

STAGES = ["yacht"]
SUMMARY = "let a yacht's points depend on its face"
MATCH = "inputs"


def score(dice: list[int], category: Category) -> int:
    if category == Category.YACHT and len(set(dice)) == 1:
        return 10 * dice[0]
    return reference.score(dice, category)
