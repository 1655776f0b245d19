"""only the first die is looked at. A return inside a loop ends it at once."""

from reference import Rank

STAGES = ["pairs"]
SUMMARY = "decide on the first die alone"


def rank(hand: list[int]) -> Rank:
    return Rank.ONE_PAIR if hand.count(hand[0]) == 2 else Rank.HIGH_CARD
