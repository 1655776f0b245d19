"""your function says that every roll scores, even a bust."""

STAGES = ["has_score"]
SUMMARY = "say that every roll scores"


def has_score(roll: list[int]) -> bool:
    return True
