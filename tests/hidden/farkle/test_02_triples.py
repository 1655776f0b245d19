from .rules import KEEPS, every_order_of, largest_set

EVERY_ROLL = every_order_of(keep for keep in KEEPS if largest_set(keep) == 3)


def test_three_fives_are_not_also_singles(submission):
    submission.expect("score", [5, 5, 5], gives=500)


def test_two_triples_add_up(submission):
    submission.expect("score", [6, 1, 6, 1, 6, 1], gives=1600)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
