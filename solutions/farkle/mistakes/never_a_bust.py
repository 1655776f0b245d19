"""every roll is said to score, even a bust."""

STAGES = ["has_score"]
SUMMARY = "say that every roll scores"


def has_score(roll: list[int]) -> bool:
    return True
