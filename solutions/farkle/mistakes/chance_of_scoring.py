"""your answer is the chance that the roll scores. The question is the chance that it does not."""

from fractions import Fraction

import reference

STAGES = ["bust_chance"]
SUMMARY = "give the chance of scoring, not of a bust"


def bust_chance(n: int) -> Fraction:
    return 1 - reference.bust_chance(n)
