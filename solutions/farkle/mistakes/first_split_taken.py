"""a combination that uses all the dice at once is not always the best split."""

import reference
from reference import Table

STAGES = ["house_rules"]
SUMMARY = "take a split that is not the best"


def score(dice: list[int], table: Table | None = None) -> int:
    return (table or {}).get(tuple(sorted(dice))) or reference.score(dice, table)
