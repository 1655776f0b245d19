from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def score(dice, category):
    if category == Category.CHOICE:
        return sum(dice)
    if category == Category.YACHT:
        same = 1
        while same < 5:
            if dice[same] == dice[0]:
                same += 1
        return 50
    if category <= Category.SIXES:
        return category * dice.count(category)
    raise NotImplementedError
