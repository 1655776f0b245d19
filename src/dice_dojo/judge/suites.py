"""A kata's hidden suites, collected once by pytest and run any number of times."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from _pytest._io import TerminalWriter
from _pytest.config import _prepareconfig

from dice_dojo.core.runner import Runner, repeatable_random
from dice_dojo.core.submission import Marking
from dice_dojo.errors import KitError
from dice_dojo.judge.listed import ListedTest, find_right_answers
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage

Test = pytest.Function
# The plugins of pytest's own that a verdict does not need. Without `skipping`, skip and xfail
# marks mean nothing.
UNUSED = (
    "assertion cacheprovider capture debugging doctest faulthandler junitxml legacypath logging "
    "pastebin setuponly setupplan skipping stepwise subtests terminal terminalprogress "
    "threadexception unittest unraisableexception warnings"
)


class Plugin:
    """Gives the suites their fixture, and keeps what each test or collection raised."""

    def __init__(self) -> None:
        self.current: object = None
        self.errors: list[BaseException] = []
        self.broken: list[str] = []

    @pytest.fixture
    def submission(self) -> object:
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


class Suites:
    """`tests` has each stage's tests that take `submission`. `own_tests` check a suite itself."""

    def __init__(
        self, kata: Kata, found: dict[Stage, list[Test]], plugin: Plugin, backstop: float | None
    ) -> None:
        self.kata, self.stages = kata, tuple(found)
        self.tests = {stage: list(filter(takes_submission, found[stage])) for stage in found}
        self.own_tests = [t for tests in found.values() for t in tests if not takes_submission(t)]
        self._plugin, self._backstop = plugin, backstop

    def marking(self, stage: Stage) -> Marking:
        """For partial credit, a case is one of inputs.txt, or a test function of the author's.
        A public example counts only if there is no other case."""
        cases, examples = {}, {}
        for test in self.tests[stage] if stage.partial else []:
            listed = listed_in(test)
            if listed and listed.is_public:
                examples[test.name] = test.name
            else:
                cases[test.name] = test.name if listed else test.originalname
        return Marking(cases or examples, stage.forbid, stage.require, stage.show_secrets)

    def run(self, test: Test, submission: object = None) -> BaseException | None:
        """Run the test with this as its `submission`, and return what it raised."""
        with repeatable_random(f"{test.path.name} {test.name}"):
            if test.fixturenames == ["submission", *(["listed"] if listed_in(test) else [])]:
                return self._call(test, submission)
            return self._call_with_fixtures(test, submission)

    def _call_with_fixtures(self, test: Test, submission: object) -> BaseException | None:
        self._plugin.current = submission
        # With the kata's folder as what comes next, pytest leaves that much set up.
        test.config.hook.pytest_runtest_protocol(item=test, nextitem=test.getparent(pytest.Dir))
        errors, self._plugin.errors = self._plugin.errors, []
        return errors[0] if errors else None

    def _call(self, test: Test, submission: object) -> BaseException | None:
        """With no fixture to set up, pytest's protocol would cost more than most tests do."""
        test.funcargs = {"submission": submission, "listed": listed_in(test)}
        try:
            with self._time_limit(test):
                test.config.hook.pytest_pyfunc_call(pyfuncitem=test)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return error
        return None

    @contextmanager
    def _time_limit(self, test: Test) -> Iterator[None]:
        if self._backstop is None:
            yield
            return
        from pytest_timeout import DEFAULT_METHOD, Settings

        settings = Settings(self._backstop, DEFAULT_METHOD, False, False)
        test.config.hook.pytest_timeout_set_timer(item=test, settings=settings)
        try:
            yield
        finally:
            test.config.hook.pytest_timeout_cancel_timer(item=test)


def listed_in(test: Test) -> ListedTest | None:
    """The cases of inputs.txt that a test checks, if any."""
    listed = test.callspec.params.get("listed") if hasattr(test, "callspec") else None
    return listed if isinstance(listed, ListedTest) else None


def takes_submission(test: pytest.Item) -> bool:
    return isinstance(test, Test) and "submission" in test.fixturenames


@contextmanager
def collect(
    kata: Kata, stages: tuple[Stage, ...], runner: Runner, backstop: float | None = None
) -> Iterator[Suites]:
    """`backstop` is the seconds after which a test counts as hung. It needs pytest-timeout.

    `runner` finds the right answers to the cases of inputs.txt.
    """
    _ = kata.listed_stages  # A fault in that file has a better message than pytest would give.
    for stage in stages:
        if not kata.suite(stage).is_file():
            raise KitError(f"{kata.suite(stage)} is missing. Stage {stage.id} needs it: add it.")
    plugin, root = Plugin(), kata.suites.parents[1]
    options = [f"-pno:{name}" for name in UNUSED.split()]
    options += ["-c", str(Path(__file__).with_name("pytest.ini"))]
    options += [f"--rootdir={root}", f"--confcutdir={root}"]
    options.append(str(kata.suites))  # Or pytest would run the current folder's conftest.py.
    if backstop is not None:
        options += ["-p", "pytest_timeout", f"--timeout={backstop}"]
    with open_session(options, plugin) as session:
        tests = collected_tests(session, [kata.suite(stage) for stage in stages])
        if plugin.broken:
            raise KitError(f"In {kata.root / 'tests'}, {plugin.broken[0]}. Correct that file.")
        found = {}
        for stage in stages:
            suite = kata.suite(stage)
            found[stage] = [test for test in tests if test.path.name == suite.name]
            if not any(map(takes_submission, found[stage])):
                raise KitError(f"{suite} has no test that takes `submission`. Add one.")
        if listed := [each for each in map(listed_in, tests) if each]:
            find_right_answers(kata, listed, runner)
        yield Suites(kata, found, plugin, backstop)


def collected_tests(session: pytest.Session, paths: list[Path]) -> list[Test]:
    """Another kit may have suites of the same names, so none stays in `sys.modules`."""
    forget_suites()
    try:
        with repeatable_random("collection"):
            items = session.perform_collect([str(path) for path in paths])
    except pytest.UsageError:
        return []
    finally:
        forget_suites()
    return [item for item in items if isinstance(item, Test)]


def forget_suites() -> None:
    for name in list(sys.modules):
        if name.partition(".")[0] == "hidden":
            del sys.modules[name]


@contextmanager
def open_session(options: list[str], plugin: object) -> Iterator[pytest.Session]:
    """pytest has no public way to collect once and run many times, so this follows its `main`.

    Every private name of pytest's that we use is here.
    """
    with without_pytest_variables():
        config = _prepareconfig(options, [plugin])
    # pytest-timeout writes to the terminal before it fails a test, and there is none.
    vars(config)["get_terminal_writer"] = lambda: TerminalWriter(io.StringIO())
    try:
        config._do_configure()
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        yield session
    finally:
        config._ensure_unconfigure()


@contextmanager
def without_pytest_variables() -> Iterator[None]:
    """A user's PYTEST_ADDOPTS, such as `-k quick`, must not change a mark."""
    saved = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        yield
    finally:
        os.environ.update(saved)
