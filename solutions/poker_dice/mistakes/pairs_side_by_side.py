"""a pair is found only when its two dice stand next to each other."""

import reference
from reference import Rank

STAGES = ["pairs"]
SUMMARY = "find a pair only when its dice are neighbours"


def rank(hand: list[int]) -> Rank:
    if len(set(hand)) < 3 or max(map(hand.count, hand)) > 2:
        return reference.rank(hand)
    return Rank(1 + sum(hand[n] == hand[n + 1] for n in range(4)))
