from .rules import YACHT_POINTS, Category, every_roll, figures

EVERY_ROLL = every_roll(Category.YACHT)


def test_five_alike_are_a_yacht(submission):
    submission.expect("score", [2, 2, 2, 2, 2], Category.YACHT, gives=YACHT_POINTS)


def test_four_alike_are_not_enough(submission):
    submission.expect("score", [6, 6, 6, 1, 6], Category.YACHT, gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.YACHT) == (6, 6 * YACHT_POINTS)
