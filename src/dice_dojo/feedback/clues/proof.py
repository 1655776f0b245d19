"""Have the real suites judge an edited program, in a fresh worker."""

from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dice_dojo.errors import DojoError
from dice_dojo.feedback.clues.candidates import Candidate
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.judge import judge_stage
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.loaded import LoadedProgram

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

LEAST_INPUTS = 5  # With fewer, a wrong edit passes too easily.


@dataclass(frozen=True)
class Objection:
    finding: Finding | None = None


class Prover:
    def __init__(self, original: LoadedProgram, suites: "Suites", verdict: Verdict) -> None:
        self.original, self.suites, self.verdict = original, suites, verdict
        self._harmless: set[Candidate] = set()  # Shown to break no stage.
        self._passes: dict[Stage, bool] = {}  # The program as it is, on stages not yet judged.

    def objection(self, candidate: Candidate, tried: StageVerdict) -> Objection | None:
        """None if the edit makes the stage right on every input, and breaks no other."""
        file, edit = candidate
        self.original.close()
        text = edit.applied_to(self.verdict.program.texts[file])
        program = self.verdict.program.with_text(file, text)
        with closing(LoadedProgram(self.suites.kata, program, self.original.runner)) as edited:
            edited.leave_out(self.verdict.skipped)
            try:
                mended = judge_stage(self.suites, edited, tried.stage, [])
                if not mended.passed:
                    return Objection(mended.main_finding)
                if sum(map(len, mended.notes.checked)) < LEAST_INPUTS:
                    return Objection()
                if candidate not in self._harmless and (broken := self._broken_by(edited)):
                    return Objection(broken.main_finding)
            except DojoError:  # The edit keeps it from loading, or its answers upset a suite.
                return Objection()
        self._harmless.add(candidate)
        return None

    def _broken_by(self, edited: LoadedProgram) -> StageVerdict | None:
        judged = self.verdict.stages
        for number, old in enumerate(judged):
            if old.passed:
                # One that passed on part of its inputs need do no better now.
                excusing = judged[:number] if old.share else []
                if not (new := judge_stage(self.suites, edited, old.stage, excusing)).passed:
                    return new
        # Practice stops at the first failure, but the student may have written what follows.
        for stage in self.suites.stages:
            if all(old.stage != stage for old in judged):
                new = judge_stage(self.suites, edited, stage, [])
                if not new.passed:
                    return new if self._passed_before(stage) else None
        return None

    def _passed_before(self, stage: Stage) -> bool:
        if stage not in self._passes:
            self.original.close()
            self._passes[stage] = judge_stage(self.suites, self.original, stage, []).passed
            self.original.close()
        return self._passes[stage]
