"""Add clues to a result whose marks are already given."""

from dataclasses import replace
from typing import TYPE_CHECKING

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.judge.verdict import Verdict
from dice_dojo.sandbox.runner import Runner

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites


def with_clues(result: Result, verdict: Verdict, suites: "Suites", runner: Runner) -> Result:
    """The result, with clues for each stage that failed."""
    return replace(result, stages=[with_place(stage) for stage in result.stages])


def with_place(stage: StageResult) -> StageResult:
    failure = stage.failure
    if failure is None or failure.kind != "raised" or not failure.source:
        return stage
    text = f"This line raises {failure.actual}."
    clue = Clue("raised", failure.file, failure.line, text, stage.gist, failure.source)
    return replace(stage, clues=(clue,))
