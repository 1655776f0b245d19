"""a pair of 6s is never found, though the other pairs are."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "miss a pair of 6s"


def rank(hand: list[int]) -> Rank:
    if hand.count(6) == 2 and reference.rank(hand) <= Rank.TWO_PAIRS:
        return Rank(reference.rank(hand) - 1)
    return reference.rank(hand)
