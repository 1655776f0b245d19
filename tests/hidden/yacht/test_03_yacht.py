from .rules import Category, every_roll, figures

EVERY_ROLL = every_roll(Category.YACHT)


def test_five_alike_score_fifty(submission):
    submission.expect("score", [2, 2, 2, 2, 2], Category.YACHT, gives=50)


def test_four_alike_are_not_enough(submission):
    submission.expect("score", [6, 6, 6, 1, 6], Category.YACHT, gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.YACHT) == (6, 300)
