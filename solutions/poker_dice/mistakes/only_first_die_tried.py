"""a pair is found only when the first die is part of it, and two pairs never are."""

from reference import Rank

STAGES = ["pairs"]
SUMMARY = "find a pair only at the first die"


def rank(hand: list[int]) -> Rank:
    return Rank.ONE_PAIR if hand.count(hand[0]) == 2 else Rank.HIGH_CARD
