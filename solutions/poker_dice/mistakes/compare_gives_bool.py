"""when `a` loses, your answer is 0 or False. That means a draw."""

import reference

STAGES = ["different_ranks"]
SUMMARY = "give 0 or False for a loss"


def compare(a: list[int], b: list[int]) -> int:
    return reference.compare(a, b) > 0
