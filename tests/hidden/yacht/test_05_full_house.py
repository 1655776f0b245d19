from .rules import Category, every_roll, figures

EVERY_ROLL = every_roll(Category.FULL_HOUSE)


def test_three_and_two_score_their_sum(submission):
    submission.expect("score", [6, 1, 6, 1, 1], Category.FULL_HOUSE, gives=15)


def test_five_alike_are_no_full_house(submission):
    submission.expect("score", [4, 4, 4, 4, 4], Category.FULL_HOUSE, gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.FULL_HOUSE) == (300, 5250)
