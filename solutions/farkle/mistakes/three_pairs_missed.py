"""three pairs without a 1 or a 5 are called a bust, but they score."""

STAGES = ["has_score"]
SUMMARY = "take three pairs for a bust"


def has_score(roll: list[int]) -> bool:
    return 1 in roll or 5 in roll or max(map(roll.count, roll)) >= 3
