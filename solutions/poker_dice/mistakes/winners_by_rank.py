"""every hand of the best rank wins. Between equal ranks, the dice must decide."""

import reference

STAGES = ["winners"]
SUMMARY = "let every hand of the best rank win"


def winners(hands: list[list[int]]) -> list[int]:
    best = max(map(reference.rank, hands))
    return [n for n, hand in enumerate(hands) if reference.rank(hand) == best]
