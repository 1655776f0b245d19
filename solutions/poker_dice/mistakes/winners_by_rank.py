"""hands of the best rank do not all win, because tie-breaks still apply."""

import reference

STAGES = ["winners"]
SUMMARY = "pick the winners by rank alone"


def winners(hands: list[list[int]]) -> list[int]:
    best = max(map(reference.rank, hands))
    return [n for n, hand in enumerate(hands) if reference.rank(hand) == best]
