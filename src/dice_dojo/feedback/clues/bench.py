"""A worker in which to trace the student's program and try edits on it, within a count of steps."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from dice_dojo.feedback.clues.source import Edit, end, source_of
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.compare import wrong_answers
from dice_dojo.sandbox.calls import Answers, Calls
from dice_dojo.sandbox.compiling import PARSE_ERRORS
from dice_dojo.sandbox.limits import Budget
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.runner import StoppedError
from dice_dojo.sandbox.trace import Trace, Traced
from dice_dojo.sandbox.trial import Trial, Tried

# A step is one of the student's lines as it runs.
STEPS_OF_A_TRACE = 2_000
STEPS_OF_A_CALL = 5_000
# For all the stages of one submission:
MOST_TRIES = 2_000
MOST_STEPS = 1_000_000
MOST_LOST_WORKERS = 2
BACKSTOP_SECONDS = 0.5  # For a single line that never ends, such as a huge power.
NOT_TRACED = Traced(None, [], [], None, {}, {})
NOT_TRIED = Tried(None, 0, 0, frozenset())


class Bench:
    def __init__(self, loaded: LoadedProgram) -> None:
        self.loaded, self.program = loaded, loaded.program
        self.tries = self.steps = self.lost_workers = 0
        seconds = BACKSTOP_SECONDS * loaded.runner.limits.scale
        self._backstop = Budget(seconds, seconds)

    @property
    def is_spent(self) -> bool:
        out_of_workers = self.lost_workers >= MOST_LOST_WORKERS
        return self.tries >= MOST_TRIES or self.steps >= MOST_STEPS or out_of_workers

    def start_afresh(self) -> None:
        self.loaded.close()

    def trace(self, call: Cases) -> Traced:
        if self.lost_workers >= MOST_LOST_WORKERS:
            return NOT_TRACED
        try:
            return self.loaded.worker().ask(Trace(call.calls, STEPS_OF_A_TRACE), self._backstop)
        except StoppedError:
            self.lost_workers += 1
            return NOT_TRACED

    def repeat(self, cases: Cases) -> None:
        """Make calls that the judge has already seen through, for the state that they leave."""
        self.loaded.worker().ask(cases.calls, self.loaded.runner.limits.budget(cases.seconds))

    def attempt(self, cases: Cases, file: str = "", edits: Sequence[Edit] = ()) -> Tried:
        """Make the calls with these edits, which must all be in one top-level statement."""
        if self.is_spent:
            return NOT_TRIED
        self.tries += 1
        code = None
        if edits and not (code := compiled_with(file, self.program.texts[file], tuple(edits))):
            return NOT_TRIED
        trial = Trial(one_by_one(cases), STEPS_OF_A_CALL, file, code)
        try:
            tried = self.loaded.worker().ask(trial, self._backstop)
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
