from .rules import Category, every_roll, figures

NUMBERS = list(Category)[:6]
EVERY_ROLL = every_roll(*NUMBERS)


def test_only_the_dice_with_that_face_count(submission):
    submission.expect("score", [5, 2, 5, 6, 5], Category.FIVES, gives=15)


def test_a_face_that_is_not_there_scores_nothing(submission):
    submission.expect("score", [5, 2, 5, 6, 5], Category.ONES, gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert len(EVERY_ROLL) == 6 * 7776
    assert [figures(category) for category in NUMBERS] == [(4651, 6480 * n) for n in range(1, 7)]
