"""hands draw when their best groups are equal, but the other dice still decide."""

import reference

STAGES = ["tie_breaks"]
SUMMARY = "call it a draw when the best groups are equal"
MATCH = "part"


def compare(a: list[int], b: list[int]) -> int:
    if reference.rank(a) != reference.rank(b):
        return reference.compare(a, b)
    return reference.strength(a)[1][0] - reference.strength(b)[1][0]
