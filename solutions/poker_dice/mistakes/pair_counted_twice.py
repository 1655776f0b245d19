"""a loop over the dice meets each pair twice, once for each of its dice."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "count each pair twice"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.TWO_PAIRS if right == Rank.ONE_PAIR else right
