"""Farkle: score the dice that a player sets aside."""

from fractions import Fraction


def score(dice: list[int]) -> int:
    """Return the points for these dice, or 0 unless every one of them scores."""
    return 100 * dice.count(1) + 50 * dice.count(5)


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
