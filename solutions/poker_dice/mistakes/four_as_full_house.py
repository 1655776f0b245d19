"""four alike and an odd die are ranked as a full house, which takes three and two."""

import reference
from reference import Rank

STAGES = ["four_and_five"]
SUMMARY = "call four of a kind a full house"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.FULL_HOUSE if right == Rank.FOUR_OF_A_KIND else right
