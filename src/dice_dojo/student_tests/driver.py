"""Runs in a worker, among a student's rewritten files: pytest, with one program under test.

The program comes compiled, so there is no source to read. Nothing here knows whether it is right.
"""

import builtins
import marshal
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import pytest

UNDER_TEST = "program_under_test"
# pytest starts once for each program, and these plugins would take half of the time.
UNUSED = (
    "cacheprovider debugging doctest faulthandler junitxml pastebin setuponly setupplan stepwise "
    "terminalprogress threadexception unraisableexception"
)
OPTIONS = "-s -qq --tb=no --assert=plain --disable-plugin-autoload --import-mode=importlib"
Outcome = tuple[str, str, str, str]  # The fields of `attempts.Outcome`.


def run(
    _module: ModuleType,
    setup: dict[str, Any],
    program: tuple[bytes | None, list[bytes]],
    hung: list[tuple[int, int]],
    only: list[str] | None,
    to_first_failure: bool,
) -> list[Outcome]:
    """`hung` has places to leave out: see `Recorder`. `only` has the ids of the tests to run."""
    start = Path.cwd()
    top = start.joinpath(*[".."] * len(Path(setup["folder"]).parts)).resolve()
    paths = [top / name for name in setup["tests"]]
    recorder = Recorder(paths, vars(builtins)[setup["move_to"]], hung, only, to_first_failure)
    vars(builtins)["__dojo_test__"] = recorder.top_level_test
    vars(builtins)["__dojo_ignore_errors__"] = partial(suppress, BaseException)
    (top / "dojo.ini").write_text("[pytest]\n", encoding="utf-8")
    options = [*OPTIONS.split(), *(f"-pno:{name}" for name in UNUSED.split())]
    options += ["-c", str(top / "dojo.ini"), "--continue-on-collection-errors"]
    usual_path = list(sys.path)
    sys.path += [str(path.parent) for path in paths]
    try:
        sys.modules[UNDER_TEST] = module_for(*program, setup["names"])
        # pytest would read brackets in a path as a test's parameters, so it is given the folder.
        pytest.main([*options, "-o", "python_files=*.py", str(top)], [recorder])
    finally:
        sys.path[:] = usual_path
        os.chdir(start)
        forget_modules_in(top)
    return list(recorder.outcomes.values())


def module_for(reference: bytes | None, pieces: list[bytes], names: list[str]) -> ModuleType:
    """A module with only the kata's names. A known mistake imports the `reference`."""
    theirs = sys.modules.pop("reference", None)
    if reference:
        sys.modules["reference"] = executed([reference])
    try:
        whole = executed(pieces)
    finally:
        sys.modules.pop("reference", None)
        if theirs:
            sys.modules["reference"] = theirs
    shown = ModuleType(UNDER_TEST)
    for name in names:
        value = getattr(whole, name)
        setattr(shown, name, value if isinstance(value, type) else plain(value, name))
    return shown


def executed(pieces: list[bytes]) -> ModuleType:
    module = sys.modules[UNDER_TEST] = ModuleType(UNDER_TEST)
    for code in pieces:
        exec(marshal.loads(code), vars(module))
    return module


def plain(value: Any, name: str) -> Any:
    """A function gets a wrapper, whose code and signature are the same in every program."""
    if not isinstance(value, FunctionType) and not hasattr(value, "__wrapped__"):
        return value

    def call(*arguments: Any, **keywords: Any) -> Any:
        return value(*arguments, **keywords)

    call.__name__ = call.__qualname__ = name
    vars(call)["__test__"] = False  # Its name may start with "test".
    return call


def forget_modules_in(folder: Path) -> None:
    """The next run imports them anew, for another program."""
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and str(vars(module).get("__file__")).startswith(str(folder)):
            del sys.modules[name]


class Recorder:
    """A pytest plugin. It notes its place with `move_to`, so that the judge knows what has hung:
    (N, 0) while the Nth file is imported, and (0, N) during the Nth test function."""

    def __init__(
        self,
        paths: list[Path],
        move_to: Callable[[int, int], None],
        hung: list[tuple[int, int]],
        only: list[str] | None,
        to_first_failure: bool,
    ) -> None:
        self.paths, self.move_to, self.hung = paths, move_to, hung
        self.only = None if only is None else set(only)
        self.to_first_failure = to_first_failure
        self.outcomes: dict[str, Outcome] = {}
        self.numbers: dict[str, int] = {}  # Of the test functions.
        self.has_failure = False
        move_to(0, 0)

    def note(self, test: str, kind: str, error: BaseException | None = None) -> None:
        """A test that has failed in any phase stays failed."""
        if self.only is not None and test not in self.only:
            return
        self.has_failure |= kind != "passed"
        if test not in self.outcomes or self.outcomes[test][1] == "passed":
            name, message = (type(error).__name__, str(error)[:200]) if error else ("", "")
            self.outcomes[test] = (test, kind, name, message)

    @contextmanager
    def top_level_test(self, place: str) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.note(place, "failed", error)
        else:
            self.note(place, "passed")

    def pytest_configure(self, config: pytest.Config) -> None:
        """`unittest` classes need these options of the unused plugin `debugging`."""
        config.option.usepdb = config.option.trace = False

    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        return not any(path.is_relative_to(collection_path) for path in self.paths)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Any:
        if not isinstance(collector, pytest.Module):
            return None
        place = (self.paths.index(collector.path) + 1, 0)
        if place in self.hung:
            self.note(collector.nodeid, "hung")
            return pytest.CollectReport(collector.nodeid, "passed", None, [])
        self.move_to(*place)
        random.seed(0)
        return None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for item in items:
            self.numbers.setdefault(function_of(item), len(self.numbers) + 1)
        items[:] = [item for item in items if self.only is None or item.nodeid in self.only]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> bool | None:
        """True leaves the test out."""
        place = (0, self.numbers[function_of(item)])
        if place in self.hung:
            self.note(function_of(item), "hung")
            return True
        if self.to_first_failure and self.has_failure:
            return True
        self.move_to(*place)
        random.seed(0)
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
        vars(item)["repr_failure"] = lambda *_: ""  # Formatting a traceback is slow.
        report = yield
        if report.failed:
            self.note(item.nodeid, "failed", call.excinfo.value if call.excinfo else None)
        elif report.passed and report.when == "call":
            self.note(item.nodeid, "passed")
        return report

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            self.note(node.nodeid, "uncollected", error.__cause__ or error)


def function_of(item: pytest.Item) -> str:
    """A test's id without its parameters."""
    file, _, name = item.nodeid.partition("::")
    return f"{file}::{name.partition('[')[0]}"
