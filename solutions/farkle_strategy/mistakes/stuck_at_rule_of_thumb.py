"""the policy is worth just what the rule of thumb is."""

import reference
from reference import Points, Policy

STAGES = ["evolve"]
SUMMARY = "get no further than the rule of thumb"


def evolve(points: Points, seed: int) -> Policy:
    return reference.rule_of_thumb(points)
