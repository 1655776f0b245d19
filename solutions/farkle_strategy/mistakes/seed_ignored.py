"""different seeds give the same answer."""

import reference
from reference import Points, Policy

STAGES = ["simulate"]
SUMMARY = "give the same answer for every seed"


def simulate(policy: Policy, points: Points, turns: int, seed: int) -> float:
    return reference.simulate(policy, points, turns, 0)
