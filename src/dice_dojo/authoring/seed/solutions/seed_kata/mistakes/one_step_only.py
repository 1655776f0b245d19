"""your answer is the digit sum taken once, which may still have two digits."""

import reference

STAGES = ["digital_root"]
SUMMARY = "take the digit sum only once"


def digital_root(number: int) -> int:
    return reference.digit_sum(number)
