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


FACES = {1, 2, 3, 4, 5, 6}


def shape(dice: list[int]) -> list[int]:
    """The sizes of the groups of equal dice: [2, 5, 2, 5, 5] has the shape [2, 3]."""
    return sorted([dice.count(face) for face in set(dice)])


def score(dice: list[int], category: Category) -> int:
    """Return the points that five dice score in a category."""
    if category in FACES:  # ONES to SIXES are also the numbers 1 to 6.
        return category * dice.count(category)
    if category == Category.FULL_HOUSE and shape(dice) == [2, 3]:
        return sum(dice)
    if category == Category.FOUR_OF_A_KIND and max(shape(dice)) >= 4:
        return 4 * max(dice, key=dice.count)
    if category == Category.LITTLE_STRAIGHT and sorted(dice) == [1, 2, 3, 4, 5]:
        return 30
    if category == Category.BIG_STRAIGHT and sorted(dice) == [2, 3, 4, 5, 6]:
        return 30
    if category == Category.YACHT and shape(dice) == [5]:
        return 50
    if category == Category.CHOICE:
        return sum(dice)
    return 0


# Extensions. Everything above is the whole core solution.

usual_score = score  # The new `score` below adds to the old one, which lives on under this name.


def score(dice: list[int], category: Category, yacht_is_full_house: bool = False) -> int:
    """Refuse impossible dice, apply the house rule, and otherwise score as usual."""
    if len(dice) != 5 or not FACES.issuperset(dice):
        raise ValueError(f"{dice} is not five dice from 1 to 6")
    if yacht_is_full_house and category == Category.FULL_HOUSE and shape(dice) == [5]:
        return sum(dice)
    return usual_score(dice, category)


def best_category(dice: list[int], open_categories: list[Category]) -> Category:
    """Return the open category in which the dice score most; the earliest wins a tie."""
    return max(sorted(open_categories), key=lambda category: score(dice, category))


def play_game(rolls: list[list[int]]) -> int:
    """Return the total of a game in which each roll fills the best category still open."""
    total, still_open = 0, list(Category)
    for dice in rolls:
        chosen = best_category(dice, still_open)
        total += score(dice, chosen)
        still_open.remove(chosen)
    return total
