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
    counts = []
    for face in range(1, 7):
        counts.append(hand.count(face))
    if 5 in counts:  # stage: four_and_five
        return Rank.FIVE_OF_A_KIND
    if 4 in counts:  # stage: four_and_five
        return Rank.FOUR_OF_A_KIND
    if 3 in counts and 2 in counts:  # stage: triples
        return Rank.FULL_HOUSE
    if 3 in counts:  # stage: triples
        return Rank.THREE_OF_A_KIND
    if counts.count(2) == 2:
        return Rank.TWO_PAIRS
    if counts.count(2) == 1:
        return Rank.ONE_PAIR
    return Rank.HIGH_CARD


def lined_up(hand: list[int]) -> list[int]:  # stage: tie_breaks
    """Return the dice with the larger groups first, and then the higher faces."""
    line = []
    for size in [5, 4, 3, 2, 1]:
        for face in [6, 5, 4, 3, 2, 1]:
            if hand.count(face) == size:
                line = line + [face] * size
    return line


def compare(a: list[int], b: list[int]) -> int:
    """Return a positive number if hand `a` wins, a negative one if `b` wins, and 0 for a draw."""
    difference = rank(a) - rank(b)
    if difference == 0:  # stage: tie_breaks
        # Python compares two lists item by item.
        if lined_up(a) > lined_up(b):
            return 1
        if lined_up(a) < lined_up(b):
            return -1
    return difference


def winners(hands: list[list[int]]) -> list[int]:
    """Return the positions of the best hands, in rising order. The first hand is at 0."""
    best = hands[0]
    for hand in hands:
        if compare(hand, best) > 0:
            best = hand
    positions = []
    for position in range(len(hands)):
        if compare(hands[position], best) == 0:
            positions.append(position)
    return positions
