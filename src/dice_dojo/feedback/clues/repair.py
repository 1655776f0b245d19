"""Search for a small edit with which the real suites pass the stage."""

import ast
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import Finding
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.values import show
from dice_dojo.errors import DojoError
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext, error_site
from dice_dojo.feedback.clues.edit_runner import EditRunner, sample_of, varied, within_step_limit
from dice_dojo.feedback.clues.edits import indentations, one_line_edits
from dice_dojo.feedback.clues.raised import probably_meant
from dice_dojo.feedback.clues.slips import slips_that_ran
from dice_dojo.feedback.clues.source import SMALL, Edit, block_of
from dice_dojo.judge.judge import StageVerdict, Verdict, judge_stage
from dice_dojo.kit.manifest import Stage

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

MOST_FIXES = 3


class Candidate(NamedTuple):
    file: str
    edit: Edit

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.edit.line


def slip_fixes(context: FailureContext) -> list[Candidate]:
    slips = slips_that_ran(context)
    return [Candidate(file, slip.fix[0]) for file, slip in slips if slip.is_natural]


def respelling(context: FailureContext) -> list[Candidate]:
    if (site := error_site(context)) and (meant := probably_meant(site)):
        edits = site.source.replacing(site.node, meant, "a name")
        return [Candidate(site.place[0], edit) for edit in edits]
    return []


def constants_of(context: FailureContext) -> list[str]:
    """The failing call's enum members, and the number that it should give."""
    expected, answers = context.call.expected[0], context.trace.answers
    plain = answers.constants if answers else frozenset()
    members = [each for each in (*context.call.inputs[0], expected) if isinstance(each, Enum)]
    numbers = [str(expected)] if type(expected) is int else []
    return [show(member, plain) for member in members] + numbers


def small_edits(context: FailureContext) -> list[Candidate]:
    """To the lines that ran. A line beside them may not have run because of its indentation."""
    found, constants = [], constants_of(context)
    for file, lines in context.trace.lines.items():
        source = context.source(file)
        edits = one_line_edits(source.text, lines, constants)
        for node in source.nodes:
            if not isinstance(node, ast.stmt) or node.lineno in lines:
                continue
            if any(each.lineno in lines for each in block_of(source, node)):
                edits += indentations(source, node)
        found += [Candidate(file, edit) for edit in edits]
    return sorted(found, key=lambda candidate: candidate.edit.size)


def second_edits(context: FailureContext, fixes: list[Candidate]) -> list[Candidate]:
    """A line with one slip may have another."""
    found = []
    for file, fix in fixes[:MOST_FIXES]:
        with suppress(SyntaxError):
            edits = one_line_edits(fix.applied_to(context.source(file).text), [fix.line])
            found += [Candidate(file, edit) for edit in edits if edit.size == SMALL]
    return found


LEAST_INPUTS = 5  # With fewer, a wrong edit passes too easily.


@dataclass(frozen=True)
class Objection:
    finding: Finding | None = None


class SuiteChecker:
    def __init__(self, original: LoadedProgram, suites: "Suites", verdict: Verdict) -> None:
        self.original, self.suites, self.verdict = original, suites, verdict
        self._breaks_nothing: set[Candidate] = set()  # Shown to break no stage.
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
                if candidate not in self._breaks_nothing and (broken := self._broken_by(edited)):
                    return Objection(broken.main_finding)
            except DojoError:  # The edit keeps it from loading, or its answers upset a suite.
                return Objection()
        self._breaks_nothing.add(candidate)
        return None

    def _broken_by(self, edited: LoadedProgram) -> StageVerdict | None:
        judged = self.verdict.stages
        for number, old in enumerate(judged):
            if old.passed:
                # One that passed by follow-through need do no better now.
                earlier = judged[:number] if old.followed else []
                if not (new := judge_stage(self.suites, edited, old.stage, earlier)).passed:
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


MOST_EDITS = 600  # For one stage.
MOST_REFUTED = 4  # Edits that pass the samples and then fail the suites, for one submission.
MOST_LINES = 3


class RepairFinder:
    """One serves all the failing stages of a submission, which one edit may repair together."""

    def __init__(self, runner: EditRunner, suites: "Suites", verdict: Verdict) -> None:
        self.runner, self.verdict = runner, verdict
        self.checker = SuiteChecker(runner.loaded, suites, verdict)
        self.refuted = 0

    def find(self, context: FailureContext, tried: StageVerdict) -> Iterator[Clue]:
        fixes = [*slip_fixes(context), *respelling(context)]
        repairs = self._proved(fixes, context, tried)
        is_the_stub = context.failure.kind == "unwritten" and len(context.trace.steps) <= 1
        if not repairs and not is_the_stub:
            edits = [*second_edits(context, fixes), *small_edits(context)]
            repairs = self._proved(edits[:MOST_EDITS], context, tried)
        if len(repairs) == MOST_LINES and repairs[0].edit.size == repairs[1].edit.size:
            return  # Any of them would be a guess.
        for found in repairs:
            text = "One small change to this line makes the stage pass."
            if others := [other for other in repairs if other is not found]:
                places = " or ".join(where(other, found.file) for other in others)
                text += f" A change to {places} would do so too."
            gist = f"one line is wrong, in {found.edit.about}"
            yield context.clue("repair", found.place, text, gist, found.edit.text)

    def _proved(
        self, edits: list[Candidate], context: FailureContext, tried: StageVerdict
    ) -> list[Candidate]:
        """The first edit of each line that the suites confirm."""
        promising = [each for each in edits if self._passes(each, [context.call])]
        sample = sample_of(self.runner, context.finding) if promising else None
        samples = [sample] if sample else []
        proved: dict[tuple[str, int], Candidate] = {}
        for candidate in promising:
            if self.refuted >= MOST_REFUTED or len(proved) >= MOST_LINES:
                break
            if candidate.place in proved or not self._passes(candidate, samples):
                continue
            if skips_the_error(context, candidate, samples):
                continue
            if not self._passes(candidate, self._samples_that_passed):
                continue
            if objection := self.checker.objection(candidate, tried):
                samples += self._learnt_from(objection)
            else:
                proved[candidate.place] = candidate
        return list(proved.values())

    def _learnt_from(self, objection: Objection) -> list[Cases]:
        """The inputs that refuted one edit are tried early on the next."""
        self.refuted += 1
        if objection.finding is None:
            return []
        if objection.finding.failure.kind == "stopped":
            self.runner.lost_workers += 1
        sample = sample_of(self.runner, objection.finding)
        return [sample] if sample else []

    def _passes(self, candidate: Candidate, samples: list[Cases]) -> bool:
        return all(self.runner.passes(each, candidate.file, [candidate.edit]) for each in samples)

    @cached_property
    def _samples_that_passed(self) -> list[Cases]:
        whole = [each for each in self.verdict.stages if each.passed and not each.followed]
        largest = [max(each.notes.checked, key=len) for each in whole if each.notes.checked]
        samples = [within_step_limit(self.runner, cases.only(varied(cases))) for cases in largest]
        return [sample for sample in samples if sample]


def skips_the_error(context: FailureContext, candidate: Candidate, samples: list[Cases]) -> bool:
    """An edit that only keeps the line that raised from ever running mends nothing."""
    place = context.failure.file, context.failure.line
    if context.failure.kind != "raised" or candidate.place == place or not samples:
        return False
    return place not in context.runner.attempt(samples[0], candidate.file, [candidate.edit]).lines


def where(candidate: Candidate, seen_from: str) -> str:
    line = f"line {candidate.edit.line}"
    return line if candidate.file == seen_from else f"{candidate.file}, {line}"
