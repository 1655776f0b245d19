"""Trace the student's program in a worker and try edits on it, within a count of steps."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from dice_dojo.core.calls import Answers, Calls
from dice_dojo.core.cases import Cases, wrong_answers
from dice_dojo.core.limits import Budget
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import PARSE_ERRORS
from dice_dojo.core.runner import StoppedError
from dice_dojo.feedback.clues.source import (
    Edit,
    Source,
    end,
    globals_in,
    source_of,
    variables_of,
    with_edits,
)
from dice_dojo.sandbox.tracing import Trace, Traced
from dice_dojo.sandbox.trials import Trial, Tried

# A step is one of the student's lines as it runs.
STEPS_OF_A_TRACE = 2_000
STEPS_OF_A_CALL = 8_000
LEAST_STEPS = 600
# For all the stages of one submission:
MOST_TRIES = 1_500
MOST_STEPS = 500_000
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

    def attempt(
        self,
        cases: Cases,
        file: str = "",
        edits: Sequence[Edit] = (),
        most_steps: int = STEPS_OF_A_CALL,
    ) -> Tried:
        """Make the calls with these edits made to one file."""
        if self.is_used_up:
            return NOT_TRIED
        self.tries += 1
        code = None
        if edits and not (code := compiled_with(file, self.program.texts[file], tuple(edits))):
            return NOT_TRIED
        trial = Trial(one_by_one(cases), most_steps, file, code)
        try:
            tried = self.loaded.worker().ask(trial, self._timeout)
        except StoppedError:
            self.lost_workers += 1
            return NOT_TRIED
        self.steps += tried.steps_taken
        return tried

    def steps_allowed(self, cases: Cases) -> int:
        """For an edited call. Many edits never end, and each of those uses up all its steps."""
        unedited = self.attempt(cases, most_steps=STEPS_OF_A_TRACE)
        needed = 4 * unedited.steps_taken if unedited.answers else 0
        return min(max(LEAST_STEPS, needed), STEPS_OF_A_CALL)

    def passes(self, cases: Cases, file: str = "", edits: Sequence[Edit] = ()) -> bool:
        return is_right(cases, self.attempt(cases, file, edits).answers)


def is_right(cases: Cases, answers: Answers | None) -> bool:
    return answers is not None and not wrong_answers(cases, answers)


def wrong_in(cases: Cases, answers: Answers | None) -> frozenset[int]:
    """The numbers of the inputs that got a wrong answer, or none."""
    if answers is None:
        return frozenset(range(len(cases)))
    return frozenset([*wrong_answers(cases, answers), *range(len(answers.values), len(cases))])


@lru_cache(maxsize=32)
def one_by_one(cases: Cases) -> Calls:
    """The worker must know where each call begins, to give it its own steps."""
    return replace(cases.calls, stride=1)


@lru_cache(maxsize=1024)
def compiled_with(file: str, text: str, edits: tuple[Edit, ...]) -> bytes | None:
    """The top-level statements that the edits change. None if they are not Python.

    The worker replaces only functions. So each function that uses an edited table gets a copy of
    that table as its first statement.
    """
    source = source_of(text)
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):
            tops = [top for top in source.tree.body if edits_in(top, edits)]
            edited = {top: parsed_alone(source, top, edits) for top in tops}
            for table in [top for top in tops if isinstance(top, ast.Assign | ast.AnnAssign)]:
                for user in functions_using(source, table):
                    function = edited.setdefault(user, parsed_alone(source, user, edits))
                    assert isinstance(function, ast.FunctionDef)
                    insert_first(parsed_alone(source, table, edits), function)
            module = ast.Module(list(edited.values()), [])
            code = compile(module, file, "exec", flags, dont_inherit=True, optimize=0)
    except PARSE_ERRORS:
        return None
    return marshal.dumps(code)


def insert_first(statement: ast.stmt, function: ast.FunctionDef) -> None:
    """It takes a line number of the function. Python 3.14 cannot trace a line above the `def`."""
    for node in ast.walk(statement):
        ast.copy_location(node, function.body[0])
    function.body.insert(0, statement)


def edits_in(statement: ast.stmt, edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if statement.lineno <= edit.line <= end(statement)[0]]


def parsed_alone(source: Source, top: ast.stmt, edits: Sequence[Edit]) -> ast.stmt:
    """One top-level statement with its edits. It begins on the same line as before."""
    first = min(node.lineno for node in [top, *getattr(top, "decorator_list", [])])
    alone = "\n" * (first - 1) + "\n".join(source.lines[first - 1 : end(top)[0]])
    return ast.parse(with_edits(alone, edits_in(top, edits))).body[0]


def functions_using(source: Source, table: ast.stmt) -> list[ast.FunctionDef]:
    functions = [top for top in source.tree.body if isinstance(top, ast.FunctionDef)]
    return [each for each in functions if globals_in(each).intersection(variables_of(table))]
