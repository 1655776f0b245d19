"""the hand with the highest dice wins even against a better group, but the groups are compared
first.
"""

import reference

STAGES = ["tie_breaks"]
SUMMARY = "break ties by the highest die, whatever its group"


def compare(a: list[int], b: list[int]) -> int:
    if reference.rank(a) != reference.rank(b):
        return reference.compare(a, b)
    first, second = sorted(a, reverse=True), sorted(b, reverse=True)
    return (first > second) - (first < second)
