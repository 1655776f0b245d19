"""Run the learner's own tests against a program, under the judge's limits."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from dice_dojo.errors import UnreadableError
from dice_dojo.judge.cases import Driver
from dice_dojo.judge.failure import CheckFailedError
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.names import top_level_names
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.text import decode

DRIVER = Driver(Path(__file__).with_name("own_tests_driver.py"), "run", [])


@dataclass(frozen=True)
class Problem:
    """A test that fails, or that is weak: it cannot fail. `said` says how."""

    kind: Literal["assertion", "unwritten", "error", "weak"]
    test: str
    file: str
    line: int
    source: str
    said: str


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

    @classmethod
    def read(cls, kata: Kata, folder: Path) -> "Suite":
        texts = {}
        for path in sorted(folder.glob("[!.]*.py")):
            with contextlib.suppress(OSError):  # An editor may remove the file while it saves.
                texts[path.name] = decode(path.read_bytes())
        stub_names = top_level_names(kata.stub) | top_level_names(kata.extension_stub)
        helpers = top_level_names(texts.pop(kata.filename, "")) - stub_names
        tests = {name: text for name, text in texts.items() if is_own_test(kata, name, text)}
        others = {name: text for name, text in texts.items() if name not in tests}
        return cls(tests, others, stub_names, helpers)

    def run_on_own(self, loaded: LoadedProgram) -> OwnTests:
        return self._run(loaded, None, quick=False)

    def run_on_other(self, loaded: LoadedProgram, quick: bool = False) -> OwnTests:
        """Tests of the learner's helpers are skipped. `quick` stops at a failure, unexplained."""
        return self._run(loaded, (sorted(self.stub_names), sorted(self.helpers)), quick)

    def _run(
        self, loaded: LoadedProgram, names: tuple[list[str], list[str]] | None, quick: bool
    ) -> OwnTests:
        kata = loaded.kata
        seconds = max(stage.example_seconds for stage in kata.stages)
        arguments = (kata.name, self.tests, self.others, names, quick)
        try:
            count, failures = Submission(loaded).call(DRIVER, *arguments, seconds=seconds)
        except (CheckFailedError, UnreadableError):
            said = "The tests hung or crashed before they finished."
            return OwnTests(1, [Problem("error", "", ", ".join(self.tests), 0, "", said)])
        return OwnTests(count, [Problem(*failure) for failure in failures])


def is_own_test(kata: Kata, name: str, text: str) -> bool:
    """Not the hand-out's test_examples.py, which is ours, nor another kata's tests."""
    named = name.startswith("test_") or name.endswith("_test.py")
    return named and kata.name in text and "example_checker" not in text
