"""a full house is ranked as three of a kind. It contains three alike, but the higher rank
counts."""

import reference
from reference import Rank

STAGES = ["triples"]
SUMMARY = "call a full house three of a kind"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.THREE_OF_A_KIND if right == Rank.FULL_HOUSE else right
