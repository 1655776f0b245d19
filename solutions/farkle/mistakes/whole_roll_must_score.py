"""a roll has a score when any part of it does, even with dice left over."""

import reference

STAGES = ["has_score"]
SUMMARY = "ask whether the whole roll scores"


def has_score(roll: list[int]) -> bool:
    return reference.score(roll) > 0
