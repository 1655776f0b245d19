"""five alike score as a full house even when the rule is switched off."""

import reference
from reference import Category

STAGES = ["house_rule"]
SUMMARY = "apply the house rule even when it is off"


def score(dice: list[int], category: Category, yacht_is_full_house: bool = False) -> int:
    return reference.score(dice, category, True)
