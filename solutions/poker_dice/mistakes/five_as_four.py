"""five alike are ranked as four of a kind."""

import reference
from reference import Rank

STAGES = ["four_and_five"]
SUMMARY = "call five of a kind four of a kind"


def rank(hand: list[int]) -> Rank:
    right = reference.rank(hand)
    return Rank.FOUR_OF_A_KIND if right == Rank.FIVE_OF_A_KIND else right
