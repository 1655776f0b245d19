"""rolls that are sorted from low to high score correctly, but some others get 0."""

import reference
from reference import Category

STAGES = ["full_house", "straights"]
SUMMARY = "miss some rolls that are not in rising order"
MATCH = "part"


def score(dice: list[int], category: Category) -> int:
    if category in range(Category.FULL_HOUSE, Category.YACHT) and dice != sorted(dice):
        return 0
    return reference.score(dice, category)
