"""A result in the form of Gradescope's results.json."""

from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.kit.kata import Kata

UNFINISHED = (
    "NOT GRADED. The autograder stopped before it had a mark, so this 0 says nothing about your "
    "work. Submit again, and tell your instructor if it happens again."
)


def results(score: float, lines: list[str]) -> dict[str, Any]:
    """What a student sees at once. Gradescope reads the output as HTML unless told otherwise."""
    return {
        "score": score,
        "output": "\n".join(lines),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
    }


def unfinished() -> dict[str, Any]:
    return {**results(0, [UNFINISHED]), "extra_data": {"status": "unreadable"}, "tests": []}


def as_gradescope(result: Result, kata: Kata, visibility: str) -> dict[str, Any]:
    """Gradescope has no 'not graded', and hides the output of a run that gives no score. So
    there alone, ungraded work shows 0, with the reason for the student to see at once."""
    lines = list(result.remarks)
    if result.score is None:
        lines.insert(0, f"NOT GRADED ({result.status}). Put this right and submit again.")
    elif visibility != "visible":
        lines.insert(0, "Your answer was marked. Your instructor decides when you see more.")
    tests = [
        {
            "number": f"{number:02}",
            "name": kata.stage(stage.id).title,
            "score": stage.score,
            "max_score": stage.max_score,
            "output": stage.message,
            "output_format": "text",
            "visibility": visibility,
        }
        for number, stage in enumerate(result.stages, 1)
    ]
    extra = {key: result.record()[key] for key in ("status", "review", "protections")}
    return {**results(result.score or 0, lines), "extra_data": extra, "tests": tests}
