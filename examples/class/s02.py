from collections import Counter
from enum import IntEnum

Category = IntEnum(
    "Category",
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE",
)


def score(dice, category):
    face, most = Counter(dice).most_common(1)[0]
    match category:
        case Category.FULL_HOUSE:
            return sum(dice) if most == 3 else 0
        case Category.FOUR_OF_A_KIND:
            return 4 * face if most >= 4 else 0
        case Category.LITTLE_STRAIGHT:
            return 30 if set(dice) == {1, 2, 3, 4, 5} else 0
        case Category.BIG_STRAIGHT:
            return 30 if set(dice) == {2, 3, 4, 5, 6} else 0
        case Category.YACHT:
            return 50 if most == 5 else 0
        case Category.CHOICE:
            return sum(dice)
    return sum(die for die in dice if die == category)
