"""four alike are ranked as a full house. A full house is three of one face and two of another."""

import reference
from reference import Rank

STAGES = ["four_and_five"]
SUMMARY = "call four of a kind a full house"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.FULL_HOUSE if right == Rank.FOUR_OF_A_KIND else right
