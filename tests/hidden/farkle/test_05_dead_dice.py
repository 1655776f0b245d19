from dice_dojo.suite import Cases, Each

from .rules import KEEPS, every_roll, points, reason

# Every other roll is in an earlier stage. A lone 1 and 5 are here so that `return 0` fails.
ROLLS = [roll for roll in every_roll() if len(roll) == 1 or not points(roll)]
EVERY_ROLL = Cases("score", points, Each(ROLLS), noun="rolls", explain=reason)


def test_no_dice_score_nothing(submission):
    submission.expect("score", [], gives=0)


def test_four_alike_and_a_pair_are_not_three_pairs(submission):
    submission.expect("score", [4, 4, 4, 4, 6, 6], gives=0)


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_figures():
    assert len(every_roll()) == 55_986
    assert len(KEEPS) == 134
    assert (points([2, 2, 2, 3, 3, 3]), points([1, 1, 3, 3, 5, 5])) == (500, 750)
