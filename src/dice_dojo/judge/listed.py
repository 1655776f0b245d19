"""The tests of a stage whose cases are listed in `inputs.txt`.

Their right answers are the solution's. It runs once, in a worker, just as a student's code will.
"""

import ast
import builtins
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.drivers import OUT_OF_INPUT
from dice_dojo.core.failures import CheckFailedError
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import parse
from dice_dojo.core.runner import Runner
from dice_dojo.core.submission import Submission
from dice_dojo.core.transcripts import TOLERANCE, no_rule, printing_cases, run_cases, session_cases
from dice_dojo.core.values import Raised, Raises
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.kit.inputs import Case, ListedStage, functions_used
from dice_dojo.kit.kata import Kata
from dice_dojo.text import shorten

CALL_SECONDS = 0.05  # On average. Listed calls are few, and may be heavier than a dice game's.


@dataclass(eq=False)
class ListedTest:
    """Cases that are checked together. In a stage with partial credit, each is by itself."""

    stage: ListedStage
    listed: list[Case]
    cases: Cases = field(init=False)  # Set by `find_right_answers`.

    def __str__(self) -> str:
        return f"line {self.listed[0].number}"

    @property
    def is_public(self) -> bool:
        return all(case in self.stage.public for case in self.listed)


def listed_tests(suite: str) -> list[ListedTest]:
    """The tests of the stage whose suite has this path."""
    path = Path(suite).resolve()
    kata = Kata(path.parents[3], path.parent.name)
    listed = {stage.id: stage for stage in kata.listed_stages}
    stage = next(stage for stage in kata.stages if kata.suite(stage) == path)
    if stage.id not in listed or not listed.keys() <= {each.id for each in kata.stages}:
        raise KitError(f"The stages of {kata.inputs_path} have changed. Run: dojo verify --refresh")
    cases = listed[stage.id].cases
    if stage.partial:
        return [ListedTest(listed[stage.id], [case]) for case in cases]

    def kind(case: Case) -> tuple[bool, str, str, int]:
        return case.is_secret, case.kind, case.function, case.number * (case.kind == "session")

    groups = groupby(sorted(cases, key=kind), key=kind)
    tests = [ListedTest(listed[stage.id], list(group)) for _, group in groups]
    return sorted(tests, key=lambda test: (test.listed[0].is_secret, test.listed[0].number))


def find_right_answers(kata: Kata, tests: list[ListedTest], runner: Runner) -> None:
    compare = {stage.id: stage.compare for stage in kata.stages}
    with closing(LoadedProgram(kata, kata.reference_program, runner)) as loaded:
        solution = Solution(loaded, kata.reference_path, kata.listed_stages)
        for test in tests:
            test.cases = solution.cases_for(test.listed, compare[test.stage.id])


class Solution:
    """The file at `path`, with the data files beside it. A case that it cannot answer raises
    KitError."""

    def __init__(self, loaded: LoadedProgram, path: Path, stages: list[ListedStage]) -> None:
        self.loaded, self.path, self.folder = loaded, path, path.parent
        self.listed = [case for stage in stages for case in stage.cases]
        self.errors = [node.name for node in exception_classes(loaded.program.pieces[0].text)]
        self._prints: dict[str, bool] = {}

    def cases_for(self, listed: list[Case], compare: str = "text") -> Cases:
        """The cases must all be of one kind, and any calls of one function."""
        first = listed[0]
        rows = [(case, row) for case in listed for row in self._rows(case)]
        inputs = [row for _, row in rows]
        if first.kind == "session":
            needs = functions_used(first, list(self.loaded.kata.functions))
            cases = session_cases(list(first.lines), needs, self.errors)
        elif first.kind == "run":
            cases = run_cases(inputs, compare)
        elif self.only_prints(first.function):
            cases = printing_cases(first.function, inputs, compare)
        else:
            cases = Cases(first.function, no_rule, inputs, seconds=CALL_SECONDS)
        data = {name: data for case in listed for name, data in case.files_in(self.folder).items()}
        cases = replace(cases, files=data)
        answers = self._answers(cases, first)
        right = [
            self._right(case, each, cases) for (case, _), each in zip(rows, answers, strict=False)
        ]
        tolerance = TOLERANCE if cases.tolerance or any(map(has_float, right)) else None
        return replace(cases, answers=right, tolerance=tolerance, is_secret=first.is_secret)

    def _rows(self, case: Case) -> list[tuple[Any, ...]]:
        return [()] if case.kind == "session" else case.arguments()

    def only_prints(self, function: str) -> bool:
        """Whether it returns nothing on any call that is written out, and prints on one."""
        if function not in self._prints:
            calls = [case for case in self.listed if case.function == function and not case.draws]
            calls = calls or [case for case in self.listed if case.function == function]
            inputs = [row for case in calls for row in case.arguments()]
            data = {
                name: data for case in calls for name, data in case.files_in(self.folder).items()
            }
            plain = Cases(function, no_rule, inputs, seconds=CALL_SECONDS, files=data)
            self._prints[function] = False
            if all(
                each is None or isinstance(each, Raised) for each in self._answers(plain, calls[0])
            ):
                printing = replace(printing_cases(function, inputs, "text"), files=data)
                printed = self._answers(printing, calls[0])
                self._prints[function] = any(isinstance(each, str) and each for each in printed)
        return self._prints[function]

    def _answers(self, cases: Cases, first: Case) -> list[Any]:
        try:
            answers = list(Submission(self.loaded).answers(cases).values)
        except UnreadableError as error:
            raise KitError(f"The solution cannot be run. {error}") from None
        except CheckFailedError as error:
            failure = error.finding.failure
            what = f"has no {failure.detail}" if failure.kind == "missing" else "breaks a limit"
            where = f" on {failure.call}" if failure.call else ""
            raise KitError(f"{first.place}: the solution {what}{where}. Correct it.") from None
        finally:
            if self.loaded.skipped:
                raise KitError(loading_problem(self.path, self.loaded))
        return answers

    def _right(self, case: Case, answer: Any, cases: Cases) -> Any:
        if isinstance(answer, Raised):
            return self._right_error(case, answer)
        if case.error and not case.draws:
            raise KitError(
                f"{case.place}: the solution does not raise {case.error}. Correct one of them."
            )
        if case.kind == "session":
            check_session(case, answer)
        elif not is_literal(answer):
            raise KitError(
                f"{case.place}: the solution returns {shorten(repr(answer), 60)}. Have it return "
                "numbers, text, lists, tuples, sets or dicts. To try an object, write a session, "
                f"such as: >>> made = {shorten(case.text, 40)}"
            )
        return cases.view(answer) if cases.view else answer

    def _right_error(self, case: Case, raised: Raised) -> Raises:
        """Drawn inputs may raise what any line of the same function is said to."""
        same = [each.error for each in self.listed if each.function == case.function and case.draws]
        allowed = [name for name in raised.kinds if name in (case.error, *same)]
        if allowed and case.kind == "call":
            return Raises(type(allowed[0], (Exception,), {}))
        name = next(kind for kind in raised.kinds if kind in self.errors or hasattr(builtins, kind))
        if name == "EOFError" and case.kind == "run":
            fix = f'{OUT_OF_INPUT}. Give every answer, such as: run: typed=["2", "yes"]'
        elif name == "EOFError":
            fix = 'it calls input(). Run it as a script, such as: run: typed=["2", "yes"]'
        elif case.kind == "call":
            fix = f"correct one of them, or if that is the rule, write: {case.text} raises {name}"
        else:
            fix = "correct one of them."
        if "OSError" in raised.kinds:
            fix += "\nA data file must lie beside the solution, and be named on this line."
        raise KitError(f"{case.place}: the solution raises {name}: {fix}")


def loading_problem(path: Path, loaded: LoadedProgram) -> str:
    skip = loaded.skipped[0]
    what = f"raises {skip.name}: {skip.message}" if skip.name else "does not finish"
    return (
        f"{path} {what} when it is loaded, in line {skip.line}. It must need no other module of "
        "yours, and any code that asks for input or tries it out must be under "
        '`if __name__ == "__main__":`.'
    )


def check_session(case: Case, steps: list[Any]) -> None:
    """A misspelt name in a session would otherwise become the right answer."""
    for line, (_, _, error, details) in zip(case.lines, steps, strict=True):
        is_in_the_line = error and not details[3]
        if error == "EOFError" or (is_in_the_line and error == "NameError"):
            raise KitError(
                f"{case.place}: in this session, `{line}` raises {error}: {details[1]}. "
                "Correct it. A blank line ends a session, and only a run can answer input()."
            )


def exception_classes(source: str) -> list[ast.ClassDef]:
    """Students are given these in the stub."""
    found: dict[str, ast.ClassDef] = {}
    for node in parse(source).body:
        if isinstance(node, ast.ClassDef):
            bases = map(ast.unparse, node.bases)
            if any(base in found or base.endswith(("Error", "Exception")) for base in bases):
                found[node.name] = node
    return list(found.values())


def is_literal(value: object) -> bool:
    """Whether it can be written as a Python literal."""
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def has_float(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(has_float, value.values()))
    if isinstance(value, list | tuple):
        return any(map(has_float, value))
    return isinstance(value, float)
