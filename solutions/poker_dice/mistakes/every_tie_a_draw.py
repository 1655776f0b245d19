"""hands of the same rank always draw, but their dice should decide."""

import reference

STAGES = ["tie_breaks"]
SUMMARY = "let every tie-break end in a draw"


def compare(a: list[int], b: list[int]) -> int:
    return reference.rank(a) - reference.rank(b)
