"""Run the learner's own tests against a program, under the judge's limits."""

import ast
import builtins
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from dice_dojo.core.cases import Driver
from dice_dojo.core.failures import CheckFailedError
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.submission import Submission
from dice_dojo.errors import UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.stubs import top_level_names, tree_or_empty
from dice_dojo.text import decode

DRIVER = Driver(Path(__file__).with_name("own_tests_driver.py"), "run", [])
DISPUTED = "A correct solution fails this test of yours. Check it by the rules."
NO_ASSERT = "checks nothing, so it can never fail. Start a line in it with assert."
SAME_NAME = "never runs: the test on line {} has the same name. Rename one of them."


@dataclass(frozen=True)
class Problem:
    """A test that fails, or that is weak: it cannot fail. `said` says how."""

    kind: Literal["assertion", "unwritten", "error", "weak"]
    test: str
    file: str
    line: int
    source: str
    said: str

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


@dataclass(frozen=True)
class OwnTests:
    """How the learner's tests fared."""

    count: int = 0
    failures: list[Problem] = field(default_factory=list)
    disputed: list[Problem] = field(default_factory=list)  # These fail on the reference.
    weak: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class Suite:
    """The learner's test files, and the other Python files beside them."""

    tests: dict[str, str]
    others: dict[str, str]
    stub_names: set[str]
    helpers: set[str]  # What the learner's file defines besides. No other solution has these.
    seconds: float  # For running them all.

    @classmethod
    def read(cls, kata: Kata, folder: Path) -> "Suite":
        texts = {}
        for path in sorted(folder.glob("[!.]*.py")):
            with contextlib.suppress(OSError):  # An editor may remove the file while it saves.
                texts[path.name] = decode(path.read_bytes())
        return cls.of(kata, texts)

    @classmethod
    def of(cls, kata: Kata, files: dict[str, str]) -> "Suite":
        texts = dict(files)
        stub_names = top_level_names(kata.stub) | top_level_names(kata.extension_stub)
        helpers = top_level_names(texts.pop(kata.filename, "")) - stub_names
        tests = {name: text for name, text in texts.items() if is_own_test(kata, name, text)}
        others = {name: text for name, text in texts.items() if name not in tests}
        seconds = max(stage.example_seconds for stage in kata.stages)
        return cls(tests, others, stub_names, helpers, seconds)

    def run_on_own(self, loaded: LoadedProgram) -> OwnTests:
        return self._run(loaded, None, quick=False)

    def run_on_other(self, loaded: LoadedProgram, quick: bool = False) -> OwnTests:
        """Tests of the learner's helpers are skipped. `quick` stops at a failure, unexplained."""
        return self._run(loaded, (sorted(self.stub_names), sorted(self.helpers)), quick)

    def _run(
        self, loaded: LoadedProgram, names: tuple[list[str], list[str]] | None, quick: bool
    ) -> OwnTests:
        arguments = (loaded.kata.name, self.tests, self.others, names, quick)
        try:
            count, failures = Submission(loaded).call(DRIVER, *arguments, seconds=self.seconds)
        except (CheckFailedError, UnreadableError):
            return self.unfinished()
        return OwnTests(count, [Problem(*failure) for failure in failures])

    def unfinished(self) -> OwnTests:
        said = "The tests hung or crashed before they finished."
        return OwnTests(1, [Problem("error", "", ", ".join(self.tests), 0, "", said)])


class Tester:
    """Runs the tests on the learner's code, and on the reference whenever they have changed."""

    def __init__(self, kata: Kata) -> None:
        self.kata = kata
        self._suite: Suite | None = None
        self._fail_on_reference: list[Problem] = []

    def run(self, suite: Suite, loaded: LoadedProgram) -> OwnTests:
        """`loaded` holds the learner's program. Afterwards it may hold the reference."""
        own = suite.run_on_own(loaded)
        if suite != self._suite:
            loaded.swap(self.kata.reference_program)
            self._fail_on_reference = suite.run_on_other(loaded).failures
            self._suite = suite
        disputed = [each for each in self._fail_on_reference if is_at_fault(each, own)]
        at_fault = {each.test for each in disputed}
        failures = [each for each in own.failures if each.test not in at_fault]
        return OwnTests(own.count, failures, disputed, weak_tests(self.kata.name, suite))


def is_at_fault(on_reference: Problem, own: OwnTests) -> bool:
    """An error on the reference alone may come from something that the learner's code adds."""
    return on_reference.kind == "assertion" or on_reference in own.failures


def is_test_file(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py")


def is_own_test(kata: Kata, name: str, text: str) -> bool:
    """Not the hand-out's test_examples.py, which is ours, nor another kata's tests."""
    return is_test_file(name) and kata.name in text and "example_checker" not in text


def weak_tests(kata_name: str, suite: Suite) -> list[Problem]:
    """The tests that can never fail."""
    plain_calls = {kata_name, *suite.stub_names, *suite.helpers, *vars(builtins)}
    problems = []
    for file, text in suite.tests.items():
        for test, said in weak_tests_in(tree_or_empty(text).body, plain_calls):
            source = text.split("\n")[test.lineno - 1].strip()
            problems.append(Problem("weak", test.name, file, test.lineno, source, said))
    return problems


def weak_tests_in(
    body: list[ast.stmt], plain_calls: set[str]
) -> Iterator[tuple[ast.FunctionDef, str]]:
    last = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from weak_tests_in(node.body, plain_calls)
        elif isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            if last[node.name] is not node:
                yield node, SAME_NAME.format(last[node.name].lineno)
            elif not any(may_check(part, plain_calls) for part in parts_of(node)):
                yield node, NO_ASSERT


def parts_of(test: ast.FunctionDef) -> Iterator[ast.AST]:
    for statement in test.body:
        yield from ast.walk(statement)


def may_check(node: ast.AST, plain_calls: set[str]) -> bool:
    """Any call may, such as `pytest.raises` or a helper, unless it is to the kata or a built-in."""
    if isinstance(node, ast.Call):
        first_name = ast.unparse(node.func).partition(".")[0]
        return first_name not in plain_calls
    return isinstance(node, ast.Assert | ast.Raise)
