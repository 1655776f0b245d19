"""the result is no better than the rule of thumb; if you start from it, check that mutation really
changes a genome.
"""

import reference
from reference import Points, Policy

STAGES = ["evolve"]
SUMMARY = "get no further than the rule of thumb"


def evolve(points: Points, seed: int) -> Policy:
    return reference.rule_of_thumb(points)
