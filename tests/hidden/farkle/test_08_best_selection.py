from itertools import combinations

from dice_dojo.suite import Cases, Each

from .rules import DISTINCT_ROLLS, FACES, KEEPS, best_keep, every_roll_in_some_orders

EVERY_ROLL = Cases(
    "best_selection",
    lambda roll: list(best_keep(tuple(sorted(roll)))),
    Each(every_roll_in_some_orders()),
    noun="rolls",
    seconds=0.01,
)


def test_dead_dice_are_left_out(submission):
    submission.expect("best_selection", [5, 6, 1, 2], gives=[1, 5])


def test_a_straight_beats_its_singles(submission):
    submission.expect("best_selection", [6, 5, 4, 3, 2, 1], gives=[1, 2, 3, 4, 5, 6])


def test_every_roll(submission):
    submission.check(EVERY_ROLL)


def test_the_best_selection_is_never_tied():
    for roll in filter(best_keep, DISTINCT_ROLLS):
        parts = {part for size in FACES for part in combinations(roll, size)}
        assert [KEEPS.get(part) for part in parts].count(KEEPS[best_keep(roll)]) == 1
