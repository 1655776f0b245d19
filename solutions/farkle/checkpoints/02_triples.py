"""Farkle: score the dice that a player sets aside."""

from collections import Counter
from fractions import Fraction

SINGLES = {1: 100, 5: 50}


def set_score(face: int, count: int) -> int:
    """The points for `count` dice that all show `face`."""
    if count < 3:
        return count * SINGLES.get(face, 0)
    return 1000 if face == 1 else 100 * face


def score(dice: list[int]) -> int:
    """Return the points for these dice, or 0 unless every one of them scores."""
    return sum(set_score(face, count) for face, count in Counter(dice).items())


def has_score(roll: list[int]) -> bool:
    """Return True if any part of the roll scores, and False if it is a bust.

    Leave this until `score` is finished.
    """
    raise NotImplementedError


def bust_chance(n: int) -> Fraction:
    """Return the chance that a roll of `n` dice is a bust, such as Fraction(2, 3).

    `n` is from 1 to 6. Leave this until `has_score` is finished.
    """
    raise NotImplementedError
