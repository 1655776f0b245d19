"""Run the learner's tests beside the judge, so that neither waits for the other."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from dice_dojo.kit.kata import Kata
from dice_dojo.practice.own_tests import OwnTests, Problem, Suite
from dice_dojo.practice.weak_tests import weak_tests
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.process.runner import ProcessRunner
from dice_dojo.sandbox.program import Program

# Importing pytest takes longer than the judge does, so each worker does it before the next save.
WARM_UP = Program.of("start", "import pytest")


class Tester:
    """It has a thread and a runner of its own. Starting a run abandons the one before."""

    def __init__(self, kata: Kata, folder: Path) -> None:
        self._kata, self._folder = kata, folder
        self._latest = 0  # The number of the run that is wanted.
        self._running: int | None = None
        self._runner = ProcessRunner(Limits(), [kata.root], self._is_wanted)
        self._loaded = LoadedProgram(kata, WARM_UP, self._runner)
        self._on_reference: tuple[Suite, list[Problem]] | None = None
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        self._thread.submit(self._warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        self._latest += 1
        self._thread.shutdown(cancel_futures=True)
        self._runner.close()

    def start(self, program: Program | None) -> Future[OwnTests]:
        self._latest += 1
        future = self._thread.submit(self._run, program, self._latest)
        self._thread.submit(self._warm_up)
        return future

    def _is_wanted(self) -> bool:
        return self._running in (None, self._latest)

    def _warm_up(self) -> None:
        self._running = None
        if self._loaded.program is not WARM_UP:
            self._loaded = LoadedProgram(self._kata, WARM_UP, self._runner)
        self._loaded.worker()

    def _run(self, program: Program | None, number: int) -> OwnTests:
        self._running = number
        suite = Suite.read(self._kata, self._folder)
        if program is None or not suite.tests:
            return OwnTests()
        self._loaded.swap(program)
        own = suite.run_on_own(self._loaded)
        disputed = [each for each in self._fail_on_reference(suite) if is_at_fault(each, own)]
        at_fault = {each.test for each in disputed}
        failures = [each for each in own.failures if each.test not in at_fault]
        return OwnTests(own.count, failures, disputed, weak_tests(self._kata.name, suite))

    def _fail_on_reference(self, suite: Suite) -> list[Problem]:
        if self._on_reference is None or self._on_reference[0] != suite:
            self._loaded.swap(Program.of_reference(self._kata))
            self._on_reference = suite, suite.run_on_other(self._loaded).failures
        return self._on_reference[1]


def is_at_fault(on_reference: Problem, own: OwnTests) -> bool:
    """An error on the reference alone may come from something that the learner's code adds."""
    return on_reference.kind == "assertion" or on_reference in own.failures
