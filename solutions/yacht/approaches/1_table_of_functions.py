"""**A table of functions.** Each category has a small function, and `score` only looks one up.
A new category is a new entry, and each rule can be tested alone."""

from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def full_house(dice: list[int]) -> int:
    return sum(dice) if {dice.count(die) for die in dice} == {2, 3} else 0


def four_of_a_kind(dice: list[int]) -> int:
    middle = sorted(dice)[2]  # If four dice are the same, this is one of them.
    return 4 * middle if dice.count(middle) >= 4 else 0


RULES = {
    Category.FULL_HOUSE: full_house,
    Category.FOUR_OF_A_KIND: four_of_a_kind,
    Category.LITTLE_STRAIGHT: lambda dice: 30 if set(dice) == {1, 2, 3, 4, 5} else 0,
    Category.BIG_STRAIGHT: lambda dice: 30 if set(dice) == {2, 3, 4, 5, 6} else 0,
    Category.YACHT: lambda dice: 50 if len(set(dice)) == 1 else 0,
    Category.CHOICE: sum,
}


def score(dice: list[int], category: Category) -> int:
    if category in RULES:
        return RULES[category](dice)
    return category * dice.count(category)
