"""the policy has no move for a small roll. It needs one for scoring rolls of every size, from one
die to six.
"""

import reference
from reference import Points, Policy

STAGES = ["evolve"]
SUMMARY = "leave the smaller rolls out of the policy"


def evolve(points: Points, seed: int) -> Policy:
    return {roll: move for roll, move in reference.rule_of_thumb(points).items() if len(roll) == 6}
