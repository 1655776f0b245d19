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
        # Category.FOURS is also the number 4, and so on.
        return dice.count(category) * category

    if category == Category.CHOICE:  # stage: choice
        return sum(dice)

    if category == Category.YACHT and dice.count(dice[0]) == 5:  # stage: yacht
        return 50

    if category == Category.FOUR_OF_A_KIND:  # stage: four_of_a_kind
        for face in dice:
            if dice.count(face) >= 4:
                return 4 * face

    if category == Category.FULL_HOUSE:  # stage: full_house
        counts = []
        for face in dice:
            counts.append(dice.count(face))
        if 3 in counts and 2 in counts:
            return sum(dice)

    if category == Category.LITTLE_STRAIGHT and sorted(dice) == [1, 2, 3, 4, 5]:  # stage: straights
        return 30

    if category == Category.BIG_STRAIGHT and sorted(dice) == [2, 3, 4, 5, 6]:  # stage: straights
        return 30

    return 0
