"""between equal ranks the larger sum wins, but the groups and their faces should decide."""

import reference

STAGES = ["tie_breaks"]
SUMMARY = "break ties by the sum of the dice"


def compare(a: list[int], b: list[int]) -> int:
    if reference.rank(a) != reference.rank(b):
        return reference.compare(a, b)
    return sum(a) - sum(b)
