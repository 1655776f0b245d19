from .rules import KEEPS, every_order_of, largest_set

EVERY_ROLL = every_order_of(k for k in KEEPS if largest_set(k) < 3 and len(k) < 6)


def test_a_five_scores_fifty(submission):
    submission.expect("score", [5], gives=50)


def test_singles_add_up(submission):
    submission.expect("score", [1, 5, 5, 1], gives=300)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
