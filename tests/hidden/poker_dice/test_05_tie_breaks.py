from itertools import compress

from .rules import DRAWS, LOSES, RANKS, STRENGTH, WINS, comparing, every_pair, sign

# The other pairs are in the stage before.
SAME_RANK = (a == b for a in RANKS.values() for b in RANKS.values())
EVERY_PAIR = comparing(list(compress(every_pair(), SAME_RANK)))


def test_the_higher_pair_counts_first(submission):
    submission.expect("compare", [6, 6, 1, 1, 2], [5, 5, 4, 4, 6], gives=WINS, view=sign)


def test_the_last_die_can_decide(submission):
    submission.expect("compare", [3, 3, 6, 5, 1], [3, 3, 6, 5, 2], gives=LOSES, view=sign)


def test_every_pair(submission):
    submission.check(EVERY_PAIR)


def test_figures():
    assert len(set(STRENGTH.values())) == EVERY_PAIR.expected.count(DRAWS) == 252
    assert len(every_pair()) == 252 * 252
