from .rules import Rank, every_hand_of

EVERY_HAND = every_hand_of(Rank.THREE_OF_A_KIND, Rank.FULL_HOUSE)


def test_three_alike_with_two_other_dice(submission):
    submission.expect("rank", [2, 5, 2, 6, 2], gives=Rank.THREE_OF_A_KIND)


def test_three_alike_with_a_pair(submission):
    submission.expect("rank", [2, 5, 2, 5, 5], gives=Rank.FULL_HOUSE)


def test_every_hand(submission):
    submission.check(EVERY_HAND)
