"""two pairs are ranked as one pair."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "call two pairs one pair"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.ONE_PAIR if right == Rank.TWO_PAIRS else right
