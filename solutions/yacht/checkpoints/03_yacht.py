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


def shape(dice: list[int]) -> list[int]:
    """The sizes of the groups of equal dice: [2, 5, 2, 5, 5] has the shape [2, 3]."""
    return sorted(map(dice.count, set(dice)))


def score(dice: list[int], category: Category) -> int:
    """Return the points that five dice score in a category."""
    if category <= Category.SIXES:
        return category * dice.count(category)
    if category == Category.CHOICE:
        return sum(dice)
    if category == Category.YACHT and shape(dice) == [5]:
        return 50
    return 0
