"""a straight earns its 30 points even when another category was asked for."""

import reference
from reference import Category

STAGES = ["numbers", "choice", "yacht", "four_of_a_kind", "full_house"]
SUMMARY = "let a straight score in another category"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if "STRAIGHT" not in category.name and sorted(dice) in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]):
        return 30
    return reference.score(dice, category)
