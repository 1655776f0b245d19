from dice_dojo.suite import Cases, Each

from .rules import FACES, POINTS, keeps, orders

EVERY_COUNT = Cases("distinct_rolls", lambda n: dict(orders(n)), Each(FACES), seconds=10)


def test_one_die_has_six_rolls(submission):
    submission.expect("distinct_rolls", 1, gives={(face,): 1 for face in FACES})


def test_every_number_of_dice(submission):
    submission.check(EVERY_COUNT)


def test_figures():
    scoring = [bool(keeps(roll, POINTS)) for n in FACES for roll in orders(n)]
    assert (len(POINTS), scoring.count(True), scoring.count(False)) == (134, 852, 71)
