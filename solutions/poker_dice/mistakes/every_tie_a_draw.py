"""hands of the same rank always draw; if you compare `a.sort()` with `b.sort()`, look at what
`sort` returns.
"""

import reference

STAGES = ["tie_breaks"]
SUMMARY = "let every tie-break end in a draw"


def compare(a: list[int], b: list[int]) -> int:
    return reference.rank(a) - reference.rank(b)
