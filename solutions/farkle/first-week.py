"""Farkle: score the dice that a player sets aside."""

from fractions import Fraction


def face_points(face: int, count: int) -> int:
    """Return the points for `count` dice that all show `face`."""
    if count >= 3:  # stage: triples
        points = 100 * face
        if face == 1:
            points = 1000
        # Each die after the third doubles the points.
        for _ in range(count - 3):  # stage: larger_sets
            points = points * 2
        return points
    if face == 1:
        return 100 * count
    if face == 5:
        return 50 * count
    return 0


def count_pairs(dice: list[int]) -> int:  # stage: straight_and_pairs
    """Return how many faces appear exactly twice."""
    pairs = 0
    for face in range(1, 7):
        if dice.count(face) == 2:
            pairs = pairs + 1
    return pairs


def score(dice: list[int]) -> int:
    """Return the points for these dice, or 0 unless every one of them scores."""
    if sorted(dice) == [1, 2, 3, 4, 5, 6]:  # stage: straight_and_pairs
        return 1500
    if count_pairs(dice) == 3:  # stage: straight_and_pairs
        return 750
    total = 0
    for face in range(1, 7):
        points = face_points(face, dice.count(face))
        if face in dice and points == 0:  # stage: dead_dice
            return 0
        total = total + points
    return total


def has_score(roll: list[int]) -> bool:
    """Return True if any part of the roll scores, and False if it is a bust."""
    for face in roll:
        if face_points(face, roll.count(face)) > 0:
            return True
    return count_pairs(roll) == 3


def every_roll(n: int) -> list[list[int]]:
    """Return every roll of `n` dice. Start with no dice, and add one die at a time."""
    rolls = [[]]
    for _ in range(n):
        longer = []
        for roll in rolls:
            for face in range(1, 7):
                longer.append(roll + [face])
        rolls = longer
    return rolls


def bust_chance(n: int) -> Fraction:
    """Return the chance that a roll of `n` dice is a bust."""
    rolls = every_roll(n)
    busts = 0
    for roll in rolls:
        if not has_score(roll):
            busts = busts + 1
    return Fraction(busts, len(rolls))
