"""one pair is ranked as two pairs, and two pairs as a high card."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "call one pair two pairs, and two pairs a high card"


def rank(hand: list[int]) -> Rank:
    return Rank.TWO_PAIRS if reference.rank(hand) == Rank.ONE_PAIR else Rank.HIGH_CARD
