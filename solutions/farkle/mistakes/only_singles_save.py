"""some rolls with no 1 and no 5 still score."""

from fractions import Fraction

STAGES = ["bust_chance"]
SUMMARY = "count every roll without a 1 or 5 as a bust"


def bust_chance(n: int) -> Fraction:
    return Fraction(4, 6) ** n
