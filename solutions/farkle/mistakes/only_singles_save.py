"""your answer is the chance of no 1 and no 5, but some of those rolls still score."""

from fractions import Fraction

STAGES = ["bust_chance"]
SUMMARY = "give the chance of no 1 and no 5"


def bust_chance(n: int) -> Fraction:
    return Fraction(4, 6) ** n
