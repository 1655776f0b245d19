"""one pair is ranked as two pairs."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "call one pair two pairs"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.TWO_PAIRS if right == Rank.ONE_PAIR else right
