"""Trace the student's program in a worker, and try edits on a few inputs there."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from dice_dojo.core.calls import Answers, Calls
from dice_dojo.core.cases import Cases, wrong_answers
from dice_dojo.core.failures import Finding, spread
from dice_dojo.core.limits import Budget
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import PARSE_ERRORS
from dice_dojo.core.runner import StoppedError
from dice_dojo.feedback.clues.source import Edit, end, source_of
from dice_dojo.sandbox.tracing import Trace, Traced
from dice_dojo.sandbox.trials import Trial, Tried

# A step is one of the student's lines as it runs.
STEPS_OF_A_TRACE = 2_000
STEPS_OF_A_CALL = 5_000
# For all the stages of one submission:
MOST_TRIES = 2_000
MOST_STEPS = 1_000_000
MOST_LOST_WORKERS = 2
TIMEOUT_SECONDS = 0.5  # For a single line that never ends, such as a huge power.
NOT_TRACED = Traced(None, [], [], None, {}, {})
NOT_TRIED = Tried(None, 0, 0, frozenset())


class EditRunner:
    def __init__(self, loaded: LoadedProgram) -> None:
        self.loaded, self.program = loaded, loaded.program
        self.tries = self.steps = self.lost_workers = 0
        seconds = TIMEOUT_SECONDS * loaded.runner.limits.scale
        self._timeout = Budget(seconds, seconds)

    @property
    def is_used_up(self) -> bool:
        out_of_workers = self.lost_workers >= MOST_LOST_WORKERS
        return self.tries >= MOST_TRIES or self.steps >= MOST_STEPS or out_of_workers

    def restart(self) -> None:
        self.loaded.close()

    def trace(self, call: Cases) -> Traced:
        if self.lost_workers >= MOST_LOST_WORKERS:
            return NOT_TRACED
        try:
            return self.loaded.worker().ask(Trace(call.calls, STEPS_OF_A_TRACE), self._timeout)
        except StoppedError:
            self.lost_workers += 1
            return NOT_TRACED

    def repeat(self, cases: Cases) -> None:
        """Make calls that the judge has already seen through, for the state that they leave."""
        self.loaded.worker().ask(cases.calls, self.loaded.runner.limits.budget(cases.seconds))

    def attempt(self, cases: Cases, file: str = "", edits: Sequence[Edit] = ()) -> Tried:
        """Make the calls with these edits, which must all be in one top-level statement."""
        if self.is_used_up:
            return NOT_TRIED
        self.tries += 1
        code = None
        if edits and not (code := compiled_with(file, self.program.texts[file], tuple(edits))):
            return NOT_TRIED
        trial = Trial(one_by_one(cases), STEPS_OF_A_CALL, file, code)
        try:
            tried = self.loaded.worker().ask(trial, self._timeout)
        except StoppedError:
            self.lost_workers += 1
            return NOT_TRIED
        self.steps += tried.steps_taken
        return tried

    def passes(self, cases: Cases, file: str = "", edits: Sequence[Edit] = ()) -> bool:
        return is_right(cases, self.attempt(cases, file, edits).answers)


def is_right(cases: Cases, answers: Answers | None) -> bool:
    return answers is not None and not wrong_answers(cases, answers)


@lru_cache(maxsize=32)
def one_by_one(cases: Cases) -> Calls:
    """The worker must know where each call begins, to give it its own steps."""
    return replace(cases.calls, stride=1)


@lru_cache(maxsize=1024)
def compiled_with(file: str, text: str, edits: tuple[Edit, ...]) -> bytes | None:
    """The top-level statement that holds the edits, on its own lines. None if it is not Python."""
    source = source_of(text)
    top = next(node for node in source.tree.body if end(node)[0] >= edits[0].line)
    first = min(node.lineno for node in [top, *getattr(top, "decorator_list", [])])
    lines = list(source.lines)
    for edit in edits:
        lines[edit.line - 1] = edit.text
    alone = "\n" * (first - 1) + "\n".join(lines[first - 1 : end(top)[0]])
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):
            return marshal.dumps(compile(alone, file, "exec", flags, dont_inherit=True, optimize=0))
    except PARSE_ERRORS:
        return None


FEW = 8
LOOKED_AT = 8_000


def sample_of(runner: EditRunner, finding: Finding) -> Cases | None:
    """Some inputs that failed, and some of every kind."""
    cases = finding.cases
    if cases is None:
        return None
    failed = spread(list(finding.wrong or [finding.index or 0]), FEW)
    sample = cases.only(sorted({*failed, *varied(cases)}))
    if finding.failure.final:  # The program as it is cannot show which calls are too long.
        return sample
    return within_step_limit(runner, sample)


def within_step_limit(runner: EditRunner, cases: Cases) -> Cases | None:
    """The inputs before the first on which the program itself runs out of steps."""
    finished = runner.attempt(cases).finished
    return cases.only(range(finished)) if finished else None


@lru_cache(maxsize=32)
def varied(cases: Cases) -> list[int]:
    """Inputs with different answers: a rare score must not be missed among all the zeros."""
    by_answer: dict[str, list[int]] = {}
    for index in spread(list(range(len(cases))), LOOKED_AT):
        by_answer.setdefault(repr(cases.expected[index]), []).append(index)
    groups = list(by_answer.values())
    chosen = [groups[number] for number in spread(list(range(len(groups))), FEW)]
    each = 2 * FEW // len(chosen)
    return sorted(index for group in chosen for index in spread(group, each))
