"""The judge: a kata's suites, collected once by pytest and run against any number of programs."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest
from _pytest._io import TerminalWriter
from _pytest.config import _prepareconfig

from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.results import Result
from dice_dojo.judge.diagnosis import Diagnosis
from dice_dojo.judge.launcher import Launcher
from dice_dojo.judge.sitting import Sitting
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.program import Program

BACKSTOP_SECONDS = 900
# The plugins of pytest's own that a verdict does not need.
UNUSED = (
    "assertion cacheprovider capture debugging doctest faulthandler junitxml legacypath logging "
    "pastebin setuponly setupplan skipping stepwise subtests terminal terminalprogress "
    "threadexception unittest unraisableexception warnings"
)


class Plugin:
    """Gives the suites their fixture, and keeps what each test or collection raised."""

    def __init__(self) -> None:
        self.current: Submission | None = None
        self.errors: list[BaseException] = []
        self.broken: list[str] = []

    @pytest.fixture
    def submission(self) -> Submission | None:
        return self.current

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Report without a traceback, which takes longer to format than most tests to run."""
        if call.excinfo:
            self.errors.append(call.excinfo.value)
        outcome = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)  # type: ignore[arg-type]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            last_line = str(report.longrepr).strip().rpartition("\n")[2].removeprefix("E ").strip()
            self.broken.append(f"{report.nodeid} cannot be loaded: {last_line}")


class Judge:
    def __init__(
        self, diagnosis: Diagnosis, plugin: Plugin, tests: dict[Stage, list[pytest.Function]]
    ) -> None:
        self.kata, self.diagnosis, self.plugin = diagnosis.kata, diagnosis, plugin
        self.stages, self.tests = tuple(tests), tests
        self.at = self.stages[0]  # The stage being marked.

    def mark_program(
        self, program: Program, stages: tuple[Stage, ...] = (), *, to_first_failure: bool = False
    ) -> Result:
        """Mark the stages given, or else all. Practice stops at a failure, to answer sooner."""
        stages = stages or self.stages
        sitting = Sitting(program, self.diagnosis)
        try:
            for stage in stages:
                self.at, self.plugin.current = stage, sitting.submission(stage)
                for test in filter(tries_submission, self.tests[stage]):
                    if not sitting.settled(stage) and (error := self._run(test)):
                        sitting.record(stage, test.name, error)
                if to_first_failure and sitting.failures:
                    break
            return sitting.result(stages)
        except UnreadableError as error:
            return Result.ungraded(self.kata.name, stages, "unreadable", str(error))
        finally:
            sitting.proxy.close()

    def self_check(self) -> list[str]:
        """Run the tests that take no submission, such as a suite's figures; list the failures."""
        tests = [t for tests in self.tests.values() for t in tests if not tries_submission(t)]
        return [test.nodeid for test in tests if self._run(test)]

    def _run(self, test: pytest.Function) -> BaseException | None:
        self.plugin.errors.clear()
        # With the kata's folder as what comes next, pytest leaves that much set up.
        test.config.hook.pytest_runtest_protocol(item=test, nextitem=test.getparent(pytest.Dir))
        return next(iter(self.plugin.errors), None)


def tries_submission(test: pytest.Function) -> bool:
    return "submission" in test.fixturenames


@contextlib.contextmanager
def collected(kata: Kata, stages: tuple[Stage, ...], launcher: Launcher) -> Iterator[Judge]:
    """pytest has no public way to keep a collected session open, so this follows its `main`."""
    plugin, root = Plugin(), kata.suites.parents[1]
    for stage in stages:
        if not kata.suite(stage).is_file():
            raise KitError(f"{kata.suite(stage)} is missing. Stage {stage.id} needs it: add it.")
    options = [f"-pno:{name}" for name in UNUSED.split()]
    options += ["-c", str(Path(__file__).with_name("pytest.ini")), f"--rootdir={root}"]
    options += [f"--confcutdir={root}", f"--timeout={BACKSTOP_SECONDS * launcher.limits.scale}"]
    with without_pytest_settings():
        config = _prepareconfig(options, [plugin])
    # pytest-timeout writes to the terminal before it fails a test, and there is none.
    vars(config)["get_terminal_writer"] = lambda: TerminalWriter(io.StringIO())
    try:
        config._do_configure()
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        tests = collect(session, plugin, kata, stages)
        # Looking for a conftest.py anew at each hook would take a fifth of each test's time.
        vars(session)["gethookproxy"] = cache(session.gethookproxy)
        yield Judge(Diagnosis(kata, launcher), plugin, tests)
    finally:
        config._ensure_unconfigure()


def collect(
    session: pytest.Session, plugin: Plugin, kata: Kata, stages: tuple[Stage, ...]
) -> dict[Stage, list[pytest.Function]]:
    try:
        items = session.perform_collect([str(kata.suite(stage)) for stage in stages])
    except pytest.UsageError:
        items = []
    finally:  # Another kit may have suites of the same names.
        for name in [name for name in sys.modules if name.partition(".")[0] == "hidden"]:
            del sys.modules[name]
    if plugin.broken:
        raise KitError(f"In {kata.root / 'tests'}, {plugin.broken[0]}. Correct that file.")
    functions = [item for item in items if isinstance(item, pytest.Function)]
    tests = {s: [f for f in functions if f.path.name == kata.suite(s).name] for s in stages}
    for stage, found in tests.items():
        if not any(map(tries_submission, found)):
            raise KitError(f"{kata.suite(stage)} has no test that takes `submission`. Add one.")
    return tests


@contextlib.contextmanager
def without_pytest_settings() -> Iterator[None]:
    """A user's PYTEST_ADDOPTS, such as `-k quick`, must not change a mark."""
    saved = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        yield
    finally:
        os.environ.update(saved)
