"""there is a way to score with no 1, no 5 and no three alike."""

STAGES = ["has_score"]
SUMMARY = "take three pairs for a bust"


def has_score(roll: list[int]) -> bool:
    return 1 in roll or 5 in roll or max(map(roll.count, roll)) >= 3
