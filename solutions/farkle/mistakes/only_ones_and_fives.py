"""a roll can score without any 1 or 5."""

STAGES = ["has_score"]
SUMMARY = "look only for 1s and 5s"


def has_score(roll: list[int]) -> bool:
    return 1 in roll or 5 in roll
