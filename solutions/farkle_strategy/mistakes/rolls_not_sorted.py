"""each order of a roll has a key of its own, but they belong under one."""

from itertools import product

from reference import Dice

STAGES = ["group"]
SUMMARY = "keep each order as a roll of its own"


def distinct_rolls(n: int) -> dict[Dice, int]:
    return dict.fromkeys(product(range(1, 7), repeat=n), 1)
