"""a loop over the dice meets each pair twice, so it counts 2 or 4."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "count each pair twice"


def rank(hand: list[int]) -> Rank:
    return Rank.TWO_PAIRS if reference.rank(hand) == Rank.ONE_PAIR else Rank.HIGH_CARD
