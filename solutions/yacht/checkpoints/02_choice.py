"""Yacht: score five dice in one of twelve categories."""

from enum import IntEnum


class Category(IntEnum):
    """The twelve categories. Leave these as they are."""

    ONES = 1
    TWOS = 2
    THREES = 3
    FOURS = 4
    FIVES = 5
    SIXES = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    LITTLE_STRAIGHT = 9
    BIG_STRAIGHT = 10
    YACHT = 11
    CHOICE = 12


def score(dice: list[int], category: Category) -> int:
    """Return the points that five dice score in a category."""
    if category <= Category.SIXES:
        return category * dice.count(category)
    if category == Category.CHOICE:
        return sum(dice)
    return 0
