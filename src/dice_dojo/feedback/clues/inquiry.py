"""Trace a stage's failing call, and ask each finder for its clues."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues import (
    answers,
    endless,
    linted,
    no_return,
    parameters,
    patterns,
    raised,
    state,
)
from dice_dojo.feedback.clues.bench import Bench
from dice_dojo.feedback.clues.faults import harmless
from dice_dojo.feedback.clues.listing import listing
from dice_dojo.feedback.clues.repair import Repairer
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.verdict import StageVerdict, Verdict
from dice_dojo.sandbox.loaded import LoadedProgram

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

Finder = Callable[[Scene], Iterable[Clue]]
# Surest first. A repair comes after them all.
FINDERS: tuple[Finder, ...] = (
    raised.find,
    no_return.find,
    endless.find,
    state.equal_constants,
    linted.stub_left_below,
    patterns.find,
    answers.changed_argument,
    answers.wrong_kind,
    parameters.never_used,
)


class Found(NamedTuple):
    clues: list[Clue]
    trace: tuple[Block, ...] = ()


class Inquiry:
    """Into one submission. Its stages share the bench's allowance."""

    def __init__(self, loaded: LoadedProgram, suites: "Suites", verdict: Verdict) -> None:
        self.bench, self.verdict = Bench(loaded), verdict
        self.repairer = Repairer(self.bench, suites, verdict)

    def into(self, tried: StageVerdict) -> Found:
        finding = tried.main_finding
        if finding.cases is None:
            return Found([])
        with harmless():
            call = finding.cases.only([finding.index or 0])
            self.bench.start_afresh()
            scene = Scene(self.bench, finding, call, self.bench.trace(call))
            if fails_as_judged(scene):
                return self._by_itself(scene, tried)
            return self._after_other_calls(scene, tried)
        return Found([])

    def _by_itself(self, scene: Scene, tried: StageVerdict) -> Found:
        clues: dict[tuple[str, int, str], Clue] = {}  # Two finders may see the same thing.
        finders: list[Finder] = [*FINDERS, partial(self.repairer.find, tried=tried)]
        for finder in finders:
            with harmless():
                for clue in finder(scene):
                    clues.setdefault((clue.file, clue.line, clue.gist), clue)
        trace: tuple[Block, ...] = ()
        if clues or scene.failure.kind != "unwritten":
            with harmless():
                trace = listing(scene)
        return Found(list(clues.values()), trace)

    def _after_other_calls(self, alone: Scene, tried: StageVerdict) -> Found:
        """The call goes otherwise by itself, so the calls that led up to it are made again."""
        self.bench.start_afresh()
        before = calls_before(self.verdict, tried) if alone.finding.answers else []
        for cases in before or [alone.call]:
            self.bench.repeat(cases)
        later = replace(alone, trace=self.bench.trace(alone.call))
        trace = listing(later) if fails_as_judged(later) else ()
        return Found(list(state.kept_between_calls(alone, later)), trace)


def fails_as_judged(scene: Scene) -> bool:
    """A failing call that is too long to trace is taken to."""
    judged, index, traced = scene.finding.answers, scene.finding.index, scene.trace.answers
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
