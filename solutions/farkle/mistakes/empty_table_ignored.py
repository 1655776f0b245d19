"""with an empty table the dice get their usual points, but nothing scores in it."""

import reference
from reference import Table

STAGES = ["house_rules"]
SUMMARY = "score as usual with an empty table"


def score(dice: list[int], table: Table | None = None) -> int:
    return reference.score(dice, table or None)
