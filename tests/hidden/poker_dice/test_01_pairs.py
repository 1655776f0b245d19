from .rules import Rank, every_hand_of

EVERY_HAND = every_hand_of(Rank.HIGH_CARD, Rank.ONE_PAIR, Rank.TWO_PAIRS)


def test_a_run_is_only_a_high_card(submission):
    submission.expect("rank", [2, 3, 4, 5, 6], gives=Rank.HIGH_CARD)


def test_a_pair_need_not_be_side_by_side(submission):
    submission.expect("rank", [6, 1, 2, 4, 6], gives=Rank.ONE_PAIR)


def test_every_hand(submission):
    submission.check(EVERY_HAND)
