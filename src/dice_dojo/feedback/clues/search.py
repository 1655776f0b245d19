"""Add clues to a result whose marks are already given."""

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from dice_dojo.feedback import message
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.faults import harmless
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.judge.verdict import Verdict
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.runner import Runner

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites


def with_clues(result: Result, verdict: Verdict, suites: "Suites", runner: Runner) -> Result:
    """The result, with clues and a trace for each stage that failed. Only words change."""
    if result.first_unmet is None:
        return result
    stages = list(result.stages)
    with harmless(), closing(LoadedProgram(suites.kata, verdict.program, runner)) as loaded:
        from dice_dojo.feedback.clues.inquiry import Inquiry  # A right answer does not wait for it.

        loaded.leave_out(verdict.skipped)
        inquiry = Inquiry(loaded, suites, verdict)
        for number, stage in enumerate(stages):
            if not stage.passed:
                [tried] = [each for each in verdict.stages if each.stage.id == stage.id]
                clues, trace = inquiry.into(tried)
                mistake = suites.kata.mistakes[stage.mistake] if stage.mistake else None
                blocks = message.on_stage(suites.kata, verdict, tried, mistake, clues)
                stages[number] = replace(pointing(stage, clues), blocks=blocks, trace=trace)
    return replace(result, stages=stages)


def pointing(stage: StageResult, clues: list[Clue]) -> StageResult:
    if not clues:
        return stage
    lead = message.told(clues)[0][0]
    return replace(stage, clues=tuple(clues), gist=lead.gist, has_lead=True)
