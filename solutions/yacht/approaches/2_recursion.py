"""**Recursion.** Look at the first die, and let the same function deal with the rest. It needs no
loop variable, and the empty list says when to stop. For five dice, a loop is easier to read."""

from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def face_with(count: int, dice: list[int]) -> int:
    """Return a face that appears at least `count` times, or 0 if there is none."""
    if not dice:
        return 0
    if dice.count(dice[0]) >= count:
        return dice[0]
    return face_with(count, dice[1:])


def is_run(dice: list[int], low: int, high: int) -> bool:
    """Return whether the dice have every face from `low` to `high`."""
    return low > high or (low in dice and is_run(dice, low + 1, high))


def score(dice: list[int], category: Category) -> int:
    if category <= Category.SIXES:
        return category * dice.count(category)
    if category == Category.FULL_HOUSE:
        return sum(dice) if len(set(dice)) == 2 and not face_with(4, dice) else 0
    if category == Category.FOUR_OF_A_KIND:
        return 4 * face_with(4, dice)
    if category == Category.LITTLE_STRAIGHT:
        return 30 if is_run(dice, 1, 5) else 0
    if category == Category.BIG_STRAIGHT:
        return 30 if is_run(dice, 2, 6) else 0
    if category == Category.YACHT:
        return 50 if face_with(5, dice) else 0
    return sum(dice)
