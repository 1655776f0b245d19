"""you give the points for all the dice as one combination, but several smaller combinations can be
worth more."""

import reference
from reference import Table

STAGES = ["house_rules"]
SUMMARY = "take a split that is not the best"


def score(dice: list[int], table: Table | None = None) -> int:
    return (table or {}).get(tuple(sorted(dice))) or reference.score(dice, table)
