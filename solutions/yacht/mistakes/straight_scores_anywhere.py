"""a straight gets its points even when another category was asked for."""

import reference
from reference import Category

STAGES = ["numbers", "choice", "yacht", "four_of_a_kind", "full_house"]
SUMMARY = "let a straight score in another category"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    little = reference.score(dice, Category.LITTLE_STRAIGHT)
    big = reference.score(dice, Category.BIG_STRAIGHT)
    if "STRAIGHT" not in category.name and (little or big):
        return little or big
    return reference.score(dice, category)
