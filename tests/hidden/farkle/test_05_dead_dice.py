from dice_dojo.suite import Cases, Each

from .rules import KEEPS, every_roll, points

EVERY_ROLL = Cases("score", points, Each(every_roll()), noun="rolls")


def test_no_dice_score_nothing(submission):
    submission.expect("score", [], gives=0)


def test_four_alike_and_a_pair_are_not_three_pairs(submission):
    submission.expect("score", [4, 4, 4, 4, 6, 6], gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert len(EVERY_ROLL) == 55_986
    assert len(KEEPS) == 134
    assert (points([2, 2, 2, 3, 3, 3]), points([1, 1, 3, 3, 5, 5])) == (500, 750)
