from .rules import KEEPS, every_order_of, largest_set

EVERY_ROLL = every_order_of(keep for keep in KEEPS if largest_set(keep) > 3)


def test_five_alike_are_four_times_the_triple(submission):
    submission.expect("score", [6, 6, 6, 6, 6], gives=2400)


def test_singles_add_to_a_set(submission):
    submission.expect("score", [1, 5, 1, 1, 5, 1], gives=2100)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
