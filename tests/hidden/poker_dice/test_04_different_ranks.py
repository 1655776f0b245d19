from itertools import compress

from .rules import LOSES, RANKS, WINS, comparing, every_pair, sign

RANKS_DIFFER = (a != b for a in RANKS.values() for b in RANKS.values())
EVERY_PAIR = comparing(list(compress(every_pair(), RANKS_DIFFER)))


def test_a_low_pair_beats_a_high_card(submission):
    submission.expect("compare", [1, 1, 2, 3, 4], [2, 3, 4, 5, 6], gives=WINS, view=sign)


def test_a_full_house_loses_to_four_alike(submission):
    submission.expect("compare", [6, 6, 6, 5, 5], [1, 1, 1, 1, 2], gives=LOSES, view=sign)


def test_every_pair(submission):
    submission.check(EVERY_PAIR)
