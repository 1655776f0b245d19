"""a pair of 6s is never found: remember that a range stops before its last number."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "never look at the sixes"


def rank(hand: list[int]) -> Rank:
    if hand.count(6) == 2 and reference.rank(hand) <= Rank.TWO_PAIRS:
        return Rank(reference.rank(hand) - 1)
    return reference.rank(hand)
