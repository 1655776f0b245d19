"""three alike is not enough for a full house. The other two dice must be a pair."""

import reference
from reference import Rank

STAGES = ["triples"]
SUMMARY = "take any triple for a full house"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.FULL_HOUSE if right == Rank.THREE_OF_A_KIND else right
