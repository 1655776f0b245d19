"""the digits are right, but they start from the wrong end."""

import reference

STAGES = ["enumerate"]
SUMMARY = "put the highest digit first"


def roll_from_index(index: int, n: int) -> list[int]:
    return reference.roll_from_index(index, n)[::-1]
