"""every roll without a 1 or a 5 is called a bust, but some of them score."""

STAGES = ["has_score"]
SUMMARY = "call every roll without a 1 or 5 a bust"


def has_score(roll: list[int]) -> bool:
    return 1 in roll or 5 in roll
