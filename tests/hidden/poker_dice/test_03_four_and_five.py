from .rules import Rank, every_hand_of

EVERY_HAND = every_hand_of(Rank.FOUR_OF_A_KIND, Rank.FIVE_OF_A_KIND)


def test_the_different_die_may_come_first(submission):
    submission.expect("rank", [6, 1, 1, 1, 1], gives=Rank.FOUR_OF_A_KIND)


def test_five_alike(submission):
    submission.expect("rank", [6, 6, 6, 6, 6], gives=Rank.FIVE_OF_A_KIND)


def test_every_hand(submission):
    submission.check(EVERY_HAND)


def test_figures():
    counts = [len(every_hand_of(rank)) for rank in Rank]
    assert counts == [720, 3600, 1800, 1200, 300, 150, 6]
