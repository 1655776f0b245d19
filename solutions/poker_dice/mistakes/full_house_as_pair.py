"""a full house is ranked as one pair. It contains a pair, but the higher rank counts."""

import reference
from reference import Rank

STAGES = ["triples"]
SUMMARY = "call a full house one pair"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.ONE_PAIR if right == Rank.FULL_HOUSE else right
