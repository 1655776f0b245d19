from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def score(dice, category):
    points = 0
    if category == Category.CHOICE:
        points = sum(dice)
    if category == Category.LITTLE_STRAIGHT and dice == [1, 2, 3, 4, 5]:
        points = 30
    if category == Category.BIG_STRAIGHT and dice == [2, 3, 4, 5, 6]:
        points = 30
    for die in dice:
        if die == category:
            points += die
        if category == Category.YACHT and dice.count(die) == 5:
            points = 50
        if category == Category.FOUR_OF_A_KIND and dice.count(die) >= 4:
            points = 4 * die
        if category == Category.FULL_HOUSE and dice.count(die) == 3:
            points = sum(dice)
    return points


typed = input("Five dice: ")
