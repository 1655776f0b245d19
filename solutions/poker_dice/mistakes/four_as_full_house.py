"""two different faces can also be split four and one."""

import reference
from reference import Rank

STAGES = ["four_and_five"]
SUMMARY = "call four of a kind a full house"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.FULL_HOUSE if right == Rank.FOUR_OF_A_KIND else right
