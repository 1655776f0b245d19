from .rules import STRAIGHT, THREE_PAIRS, every_order_of

EVERY_ROLL = every_order_of([STRAIGHT, *THREE_PAIRS])


def test_a_straight_in_any_order(submission):
    submission.expect("score", [6, 5, 4, 3, 2, 1], gives=1500)


def test_singles_add_nothing_to_three_pairs(submission):
    submission.expect("score", [1, 5, 4, 4, 5, 1], gives=750)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
