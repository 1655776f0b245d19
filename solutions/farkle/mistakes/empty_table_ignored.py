"""an empty table is still a table, and nothing scores in it."""

import reference
from reference import Table

STAGES = ["house_rules"]
SUMMARY = "take an empty table for no table"


def score(dice: list[int], table: Table | None = None) -> int:
    return reference.score(dice, table or None)
