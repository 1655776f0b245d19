from itertools import pairwise, product
from random import Random

from dice_dojo.suite import Cases, Each

from .rules import ORDERS, WEAKEST_FIRST, best_positions

SOME = [[1, 2, 3, 4, 5], [1, 1, 4, 5, 6], [1, 2, 2, 3, 4], [4, 2, 3, 2, 1], [1, 1, 1, 2, 3]]
random = Random(6)
SMALL_TABLES = [list(hands) for n in range(1, 5) for hands in product(SOME, repeat=n)]
# Every hand meets the next strongest, at a table of up to eight.
CLOSE_TABLES = [
    [random.choice(ORDERS[random.choice(rivals)]) for _ in range(size)]
    for size in (2, 3, 5, 8)
    for rivals in pairwise(WEAKEST_FIRST)
]
EVERY_TABLE = Cases(
    "winners", best_positions, Each(SMALL_TABLES + CLOSE_TABLES), noun="tables", seconds=0.01
)


def test_one_hand_wins_alone(submission):
    submission.expect("winners", [[1, 2, 3, 4, 6]], gives=[0])


def test_the_same_faces_share_the_win(submission):
    submission.expect("winners", [[6, 6, 1, 2, 3], [3, 2, 6, 1, 6]], gives=[0, 1])


def test_every_table(submission):
    submission.check(EVERY_TABLE)
