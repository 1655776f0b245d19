"""the game ends with the last seat, but those who sit before the leader are owed a turn too."""

import reference
from reference import Points, Policy, Roll

STAGES = ["game"]
SUMMARY = "only finish the current round"


def play_game(policies: list[Policy], points: Points, roll: Roll) -> list[int]:
    totals = [0] * len(policies)
    while max(totals) < 10_000:
        for seat, policy in enumerate(policies):
            totals[seat] += reference.play_turn(policy, points, roll)
    return totals
