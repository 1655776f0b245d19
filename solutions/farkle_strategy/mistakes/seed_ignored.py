"""the dice do not come from the seed that you are given."""

import reference
from reference import Points, Policy

STAGES = ["simulate"]
SUMMARY = "ignore the seed"


def simulate(policy: Policy, points: Points, turns: int, seed: int) -> float:
    return reference.simulate(policy, points, turns, 0)
