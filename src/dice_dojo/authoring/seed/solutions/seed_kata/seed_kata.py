"""Seed kata: add up the digits of a number."""


def digit_sum(number: int) -> int:
    """Return the sum of the number's digits."""
    return sum(int(digit) for digit in str(number))


def digital_root(number: int) -> int:
    """Return the one digit that is left by taking the digit sum again and again."""
    while number >= 10:
        number = digit_sum(number)
    return number
