from dice_dojo.suite import Cases, Each, Raises

from .rules import DISTINCT_ROLLS, Category, points

WRONG_COUNT = [[1] * count for count in (0, 1, 4, 6, 7, 10)]
WRONG_FACE = [
    [1] * before + [face] + [1] * (4 - before) for face in (7, 0, -1, 2.5) for before in range(5)
]
UNSORTED = [dice[2:] + dice[:2] for dice in DISTINCT_ROLLS]
IMPOSSIBLE = WRONG_COUNT + WRONG_FACE


def guarded(dice, category):
    return Raises(ValueError) if dice in IMPOSSIBLE else points(dice, category)


GOOD_AND_BAD = Cases("score", guarded, Each(IMPOSSIBLE + UNSORTED, Category), untouched=True)


def test_six_dice_are_refused(submission):
    submission.expect("score", [1, 2, 3, 4, 5, 6], Category.CHOICE, gives=Raises(ValueError))


def test_good_and_bad_dice(submission):
    submission.check(GOOD_AND_BAD)
