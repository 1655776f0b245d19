"""Seed kata: add up the digits of a number."""


def digit_sum(number: int) -> int:
    """Return the sum of the number's digits. Replace the line below with your code."""
    raise NotImplementedError


def digital_root(number: int) -> int:
    """Return the one digit that is left by taking the digit sum again and again."""
    raise NotImplementedError
