"""a full house also holds a pair, so the order of your tests matters."""

import reference
from reference import Rank

STAGES = ["triples"]
SUMMARY = "call a full house one pair"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.ONE_PAIR if right == Rank.FULL_HOUSE else right
