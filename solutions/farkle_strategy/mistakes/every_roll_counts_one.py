"""every sorted roll has a count of 1, but most can come up in several orders."""

import reference
from reference import Dice

STAGES = ["group"]
SUMMARY = "count each sorted roll once"


def distinct_rolls(n: int) -> dict[Dice, int]:
    return dict.fromkeys(reference.distinct_rolls(n), 1)
