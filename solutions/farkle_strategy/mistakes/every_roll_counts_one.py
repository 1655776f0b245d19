"""most sorted rolls can come up in more than one order."""

import reference
from reference import Dice

STAGES = ["group"]
SUMMARY = "count each sorted roll once"


def distinct_rolls(n: int) -> dict[Dice, int]:
    return dict.fromkeys(reference.distinct_rolls(n), 1)
