from .rules import DRAWS, LOSES, STRENGTH, WINS, comparing, every_pair, every_table, sign

EVERY_PAIR = comparing(every_pair())
# A slip in compare is found here on the very hands that winners gets, so it is charged only once.
MEETINGS = {(tuple(a), tuple(b)) for table in every_table() for a in table for b in table}
AT_TABLES = comparing([(list(a), list(b)) for a, b in sorted(MEETINGS)])


def test_the_higher_pair_counts_first(submission):
    submission.expect("compare", [6, 6, 1, 1, 2], [5, 5, 4, 4, 6], gives=WINS, view=sign)


def test_the_last_die_can_decide(submission):
    submission.expect("compare", [3, 3, 6, 5, 1], [3, 3, 6, 5, 2], gives=LOSES, view=sign)


def test_every_pair(submission):
    submission.check(EVERY_PAIR)


def test_the_hands_that_meet_at_a_table(submission):
    submission.check(AT_TABLES)


def test_figures():
    assert len(set(STRENGTH.values())) == EVERY_PAIR.expected.count(DRAWS) == 252
    assert len(EVERY_PAIR) == 252 * 252
