from .rules import Category, every_roll, figures

EVERY_ROLL = every_roll(Category.CHOICE)


def test_all_five_dice_count(submission):
    submission.expect("score", [6, 1, 4, 2, 3], Category.CHOICE, gives=16)


def test_equal_dice_each_count(submission):
    submission.expect("score", [4, 4, 4, 1, 1], Category.CHOICE, gives=14)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.CHOICE) == (7776, 136_080)
