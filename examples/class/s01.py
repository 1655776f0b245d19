from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def score(dice, category):
    counts = sorted(dice.count(face) for face in set(dice))
    if category <= Category.SIXES:
        return category * dice.count(category)
    if category == Category.FULL_HOUSE:
        return sum(dice) if counts == [2, 3] else 0
    if category == Category.FOUR_OF_A_KIND:
        return 4 * sorted(dice)[2] if counts[-1] >= 4 else 0
    if category == Category.YACHT:
        return 50 if counts == [5] else 0
    if category == Category.CHOICE:
        return sum(dice)
    lowest = 1 if category == Category.LITTLE_STRAIGHT else 2
    return 30 if sorted(dice) == list(range(lowest, lowest + 5)) else 0
