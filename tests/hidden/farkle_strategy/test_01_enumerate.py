from itertools import product

from dice_dojo.suite import Cases

from .rules import FACES

ROLLS = {
    (index, n): list(reversed(roll))
    for n in FACES
    for index, roll in enumerate(product(FACES, repeat=n))
}
EVERY_INDEX = Cases("roll_from_index", lambda *key: ROLLS[key], list(ROLLS), noun="rolls")


def test_the_lowest_digit_comes_first(submission):
    submission.expect("roll_from_index", 1, 3, gives=[2, 1, 1])


def test_the_last_roll_is_all_sixes(submission):
    submission.expect("roll_from_index", 35, 2, gives=[6, 6])


def test_every_index(submission):
    submission.check(EVERY_INDEX)


def test_figures():
    assert (len(ROLLS), ROLLS[43789, 6]) == (55_986, [2, 3, 5, 5, 4, 6])
