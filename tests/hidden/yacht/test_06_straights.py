from .rules import BIG_POINTS, LITTLE_POINTS, Category, every_roll, figures

EVERY_ROLL = every_roll(Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT)


def test_order_does_not_matter(submission):
    submission.expect("score", [5, 4, 1, 3, 2], Category.LITTLE_STRAIGHT, gives=LITTLE_POINTS)


def test_a_little_straight_is_not_a_big_one(submission):
    submission.expect("score", [5, 4, 1, 3, 2], Category.BIG_STRAIGHT, gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert figures(Category.LITTLE_STRAIGHT) == (120, 120 * LITTLE_POINTS)
    assert figures(Category.BIG_STRAIGHT) == (120, 120 * BIG_POINTS)
