"""the totals are those at the moment someone reaches the target, but the other players are owed a
turn.
"""

import reference
from reference import Points, Policy, Roll

STAGES = ["game"]
SUMMARY = "end the game without a last round"


def play_game(policies: list[Policy], points: Points, roll: Roll) -> list[int]:
    totals, turn = [0] * len(policies), 0
    while max(totals) < 10_000:
        totals[turn] += reference.play_turn(policies[turn], points, roll)
        turn = (turn + 1) % len(policies)
    return totals
