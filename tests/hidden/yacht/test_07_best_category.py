from pathlib import Path
from random import Random

from dice_dojo.suite import Cases, Driver, Words

from .rules import DISTINCT_ROLLS, ROLLS, Category, best

BEST_CATEGORY = Driver(Path(__file__).with_name("drivers.py"), "best_category", ["best_category"])
ALL = list(Category)
random = Random(7)
SOME_OPEN = [(dice, random.sample(ALL, n)) for n in range(1, 13) for dice in DISTINCT_ROLLS]


def describe(dice, categories, names):
    listed = ", ".join(f"Category.{name}" for name in names)
    return f"best_category({dice}, {'list(Category)' if categories == ALL else f'[{listed}]'})"


def choosing(inputs):
    return Cases(
        BEST_CATEGORY,
        lambda dice, categories, _: Words(str(best(dice, categories))),
        [(dice, categories, [c.name for c in categories]) for dice, categories in inputs],
        view=lambda answer: Words(answer) if isinstance(answer, str) else answer,
        describe=describe,
    )


EVERY_ROLL = choosing(SOME_OPEN + [(dice, ALL) for dice in ROLLS])


def test_a_tie_goes_to_the_earlier_category(submission):
    submission.check(choosing([([1, 1, 1, 1, 1], [Category.CHOICE, Category.ONES])]))


def test_something_is_chosen_even_for_no_points(submission):
    submission.check(choosing([([1, 1, 2, 2, 3], [Category.YACHT])]))


def test_every_roll(submission):
    submission.check(EVERY_ROLL)
