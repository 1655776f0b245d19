"""the function answers at the first pair, before it has looked for a second."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "stop at the first pair"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.ONE_PAIR if right == Rank.TWO_PAIRS else right
