"""Poker Dice: rank hands of five dice, and say who wins."""

from enum import IntEnum


class Rank(IntEnum):
    """The ranks, weakest first. Leave these as they are. You can compare them with < and >."""

    HIGH_CARD = 1
    ONE_PAIR = 2
    TWO_PAIRS = 3
    THREE_OF_A_KIND = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7


def rank(hand: list[int]) -> Rank:
    """Return the rank of a hand."""
    counts = [hand.count(face) for face in set(hand)]
    if 5 in counts:
        return Rank.FIVE_OF_A_KIND
    if 4 in counts:
        return Rank.FOUR_OF_A_KIND
    if 3 in counts:
        return Rank.FULL_HOUSE if 2 in counts else Rank.THREE_OF_A_KIND
    if counts.count(2) == 2:
        return Rank.TWO_PAIRS
    return Rank.ONE_PAIR if 2 in counts else Rank.HIGH_CARD


def compare(a: list[int], b: list[int]) -> int:
    """Return a positive number if hand `a` wins, a negative one if `b` wins, and 0 for a draw."""
    return rank(a) - rank(b)


def winners(hands: list[list[int]]) -> list[int]:
    """Return the positions of the best hands, in rising order. The first hand is at 0.

    Leave this until `compare` is finished.
    """
    raise NotImplementedError
