from .rules import Category, every_roll, figures

EVERY_ROLL = every_roll(Category.FOUR_OF_A_KIND)


def test_the_different_die_does_not_count(submission):
    submission.expect("score", [6, 2, 2, 2, 2], Category.FOUR_OF_A_KIND, gives=8)


def test_five_alike_count_as_four(submission):
    submission.expect("score", [5, 5, 5, 5, 5], Category.FOUR_OF_A_KIND, gives=20)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.FOUR_OF_A_KIND) == (156, 2184)
