"""Add clues to a result whose marks are already given."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import Finding
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.runner import AbandonedError, Runner
from dice_dojo.feedback import message
from dice_dojo.feedback.blocks import Block, prose
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext
from dice_dojo.feedback.clues.edit_runner import EditRunner
from dice_dojo.feedback.clues.endless import endless_loop
from dice_dojo.feedback.clues.in_common import in_common
from dice_dojo.feedback.clues.likely_lines import answer_out_of_reach, likely_line, missing_case
from dice_dojo.feedback.clues.listing import listing
from dice_dojo.feedback.clues.near_call import near_call
from dice_dojo.feedback.clues.none_values import returned_none
from dice_dojo.feedback.clues.raised import error_on_another_input, explain_error
from dice_dojo.feedback.clues.repair import RepairFinder
from dice_dojo.feedback.clues.slip_proofs import proved_slips, stub_left_below
from dice_dojo.feedback.clues.symptoms import (
    changed_argument,
    equal_constants,
    gap_left,
    kept_between_calls,
    never_used,
    wrong_kind,
)
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.judge.judge import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.text import shorten

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites


@contextmanager
def log_and_ignore_errors() -> Iterator[None]:
    try:
        yield
    except AbandonedError:
        raise
    except Exception:
        logging.getLogger(__name__).info("A clue was lost.", exc_info=True)


Finder = Callable[[FailureContext], Iterable[Clue]]
# Surest first. A repair comes after them all.
FINDERS: tuple[Finder, ...] = (
    explain_error,
    returned_none,
    endless_loop,
    equal_constants,
    stub_left_below,
    proved_slips,
    changed_argument,
    wrong_kind,
    never_used,
)


class Found(NamedTuple):
    clues: list[Clue]
    trace: tuple[Block, ...] = ()
    near_call: tuple[Block, ...] = ()


class ClueFinder:
    """Into one submission. Its stages share the runner's allowance."""

    def __init__(self, loaded: LoadedProgram, suites: "Suites", verdict: Verdict) -> None:
        self.runner, self.verdict = EditRunner(loaded), verdict
        self.repairs = RepairFinder(self.runner, suites, verdict)
        self.is_public = Kit(suites.kata.root).built_in  # A private kata shows no second input.

    def for_stage(self, tried: StageVerdict) -> Found:
        finding = tried.main_finding
        if finding.cases is None:
            return Found([])
        with log_and_ignore_errors():
            call = finding.cases.only([finding.index or 0])
            self.runner.restart()
            context = FailureContext(self.runner, finding, call, self.runner.trace(call))
            if fails_as_judged(context):
                return self._by_itself(context, tried)
            return self._after_other_calls(context, tried)
        return Found([])

    def _by_itself(self, context: FailureContext, tried: StageVerdict) -> Found:
        clues: dict[tuple[str, int, str], Clue] = {}  # Two finders may see the same thing.
        finders: list[Finder] = [*FINDERS, partial(self.repairs.find, tried=tried)]
        for finder in [gap_left] if any(gap_left(context)) else finders:
            with log_and_ignore_errors():
                for clue in finder(context):
                    clues.setdefault((clue.file, clue.line, clue.gist), clue)
        if all(clue.kind == "no_return" for clue in clues.values()):
            with log_and_ignore_errors():
                if likely := next(self._weaker_clues(context, has_some=bool(clues)), None):
                    clues[likely.file, likely.line, likely.gist] = likely
        found = Found(list(clues.values()))
        if clues or context.failure.kind != "unwritten":
            with log_and_ignore_errors():
                found = found._replace(trace=listing(context, found.clues))
                if self.is_public:
                    found = found._replace(near_call=near_call(context))
        return found

    def _weaker_clues(self, context: FailureContext, has_some: bool) -> Iterator[Clue]:
        """For a failure with no repair and no slip. Only the first is shown."""
        yield from gap_left(context, whole_lines=True)
        yield from missing_case(context)
        if not has_some and context.failure.kind == "wrong":
            trusted = self.repairs.lines_of_right_functions(context)
            yield from likely_line(context, trusted)
            yield from error_on_another_input(context)
            yield from answer_out_of_reach(context)

    def _after_other_calls(self, alone: FailureContext, tried: StageVerdict) -> Found:
        """The call goes otherwise by itself, so the calls that led up to it are made again."""
        self.runner.restart()
        before = calls_before(self.verdict, tried) if alone.finding.answers else []
        for cases in before or [alone.call]:
            self.runner.repeat(cases)
        later = replace(alone, trace=self.runner.trace(alone.call))
        trace = listing(later, []) if fails_as_judged(later) else ()
        return Found(list(kept_between_calls(alone, later)), trace)


def fails_as_judged(context: FailureContext) -> bool:
    """A failing call that is too long to trace is taken to."""
    judged, index, traced = context.finding.answers, context.finding.index, context.trace.answers
    if index is None:
        return False
    if traced is None:
        return True
    return judged is not None and repr(traced.values[0]) == repr(judged.values[index])


def calls_before(verdict: Verdict, tried: StageVerdict) -> list[Cases]:
    """What the judge's worker had been asked when it got to the failing call."""
    found: list[Cases] = []
    for earlier in verdict.stages[: verdict.stages.index(tried)]:
        found += earlier.notes.checked
        if not earlier.passed:
            found.clear()  # The next stage got a fresh worker.
    cases, index = tried.main_finding.cases, tried.main_finding.index
    found += takewhile(lambda each: each is not cases, tried.notes.checked)
    if cases and index:
        found.append(cases.only(range(index)))
    return found


def with_clues(result: Result, verdict: Verdict, suites: "Suites", runner: Runner) -> Result:
    """The result, with clues and a trace for each stage that failed. Only words change."""
    stages = list(result.stages)
    with (
        log_and_ignore_errors(),
        closing(LoadedProgram(suites.kata, verdict.program, runner)) as loaded,
    ):
        loaded.leave_out(verdict.skipped)
        finder = ClueFinder(loaded, suites, verdict)
        for number, stage in enumerate(stages):
            if not stage.passed:
                [tried] = [each for each in verdict.stages if each.stage.id == stage.id]
                found = finder.for_stage(tried)
                stages[number] = explained(stage, found, suites.kata, verdict, tried)
    return replace(result, stages=stages)


def explained(
    stage: StageResult, found: Found, kata: Kata, verdict: Verdict, tried: StageVerdict
) -> StageResult:
    with log_and_ignore_errors():
        stage = replace(stage, in_common=in_common(kata, tried.main_finding))
    why: tuple[Block, ...] = ()
    with log_and_ignore_errors():
        why = why_expected(tried.main_finding)
    mistake = kata.mistakes[stage.mistake] if stage.mistake else None
    extras = [in_this_stage(stage.in_common) if stage.in_common else (), found.near_call]
    blocks = message.on_stage(kata, verdict, tried, mistake, found.clues, why, extras)
    left_out = [block for extra in [why, *extras] for block in extra if block not in blocks]
    stage = replace(stage, blocks=blocks, trace=(*found.trace, *left_out))
    if not found.clues:
        return stage
    lead = message.told(found.clues)[0][0]
    return replace(stage, clues=tuple(found.clues), gist=lead.gist, has_lead=True)


def in_this_stage(sentence: str) -> tuple[Block, ...]:
    """The sentence is proved on one stage's inputs, and may be false on another's."""
    return (prose(f"In this stage, {sentence[0].lower()}{sentence[1:]}"),)


def why_expected(finding: Finding) -> tuple[Block, ...]:
    cases, failure = finding.cases, finding.failure
    if not cases or not cases.explain or finding.index is None or failure.kind != "wrong":
        return ()
    reason = cases.explain(*cases.inputs[finding.index])
    return (prose(f"Why {shorten(failure.expected, 30)}: {reason}."),) if reason else ()
