from dice_dojo.suite import Cases, Each, Raises

from .rules import every_roll_in_some_orders, points

WRONG_FACE = [
    [1] * before + [face] + [5] * after
    for before, after in [(0, 0), (1, 0), (0, 1), (2, 3), (5, 0)]
    for face in (7, 0, -1, 2.5)
]
IMPOSSIBLE = [*WRONG_FACE, [2, 7], [7, 7, 7], [2, 2, 3, 3, 7, 7], [1] * 7, [2, 3] * 4]
GOOD_AND_BAD = Cases(
    "score",
    lambda dice: Raises(ValueError) if dice in IMPOSSIBLE else points(dice),
    Each([*IMPOSSIBLE, [], *every_roll_in_some_orders()]),
    untouched=True,
)


def test_six_different_numbers_are_not_always_a_straight(submission):
    submission.expect("score", [2, 3, 4, 5, 6, 7], gives=Raises(ValueError))


def test_good_and_bad_dice(submission):
    submission.check(GOOD_AND_BAD)
