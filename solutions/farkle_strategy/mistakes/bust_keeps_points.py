"""a turn that busts still gets its points so far, but a bust loses them all."""

from reference import Points, Policy, Roll

STAGES = ["turn"]
SUMMARY = "keep the points after a bust"


def play_turn(policy: Policy, points: Points, roll: Roll) -> int:
    total, n, again = 0, 6, True
    while again and (dice := tuple(sorted(roll(n)))) in policy:
        keep, again = policy[dice]
        total, n = total + points[keep], n - len(keep) or 6
    return total
