"""Runs in a worker, beside the code under test: pytest on the learner's own test files."""

import importlib
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import pytest

# A hunt starts pytest once for each mistake, and these plugins would take half of the time.
UNUSED = (
    "cacheprovider debugging doctest faulthandler junitxml legacypath pastebin setuponly "
    "setupplan stepwise terminalprogress threadexception unraisableexception"
)
OPTIONS = ["-s", "-qq", "--tb=no", "--disable-plugin-autoload"]
Failure = tuple[str, str, str, int, str, str]  # The fields of own_tests.Problem.


def run(
    module: ModuleType,
    kata: str,
    tests: dict[str, str],
    others: dict[str, str],
    names: tuple[list[str], list[str]] | None,
    quick: bool,
) -> tuple[int, list[Failure]]:
    """For a module that is not the learner's, `names` has the stub's and their helpers'."""
    folder = Path("own tests").resolve()
    folder.mkdir(exist_ok=True)
    for name, text in {**tests, **others, "pytest.ini": "[pytest]\n"}.items():
        (folder / name).write_text(text, encoding="utf-8", errors="replace")
    importlib.invalidate_caches()
    options = OPTIONS + [f"-pno:{name}" for name in UNUSED.split()]
    if quick:
        options += ["--exitfirst", "--assert=plain"]
    sys.modules[kata] = module if names is None else without_helpers(module, *names)
    notes = Notes()
    try:
        pytest.main([*options, *(str(folder / name) for name in tests)], [notes])
    finally:
        for name in [*tests, *others]:  # The next run imports them anew, for another module.
            sys.modules.pop(name.removesuffix(".py"), None)
        del sys.modules[kata]
    return notes.count, notes.failures


def skip(*_: object, **__: object) -> NoReturn:
    pytest.skip("it tests a helper of the learner's own", allow_module_level=True)


class Helper:
    """Stands for a name that only the learner's code has. A test that uses it is skipped."""

    __call__ = __getitem__ = __len__ = __eq__ = skip

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # pytest asks such things of all that a test file imports.
            raise AttributeError(name)
        skip()


def without_helpers(module: ModuleType, stub_names: list[str], helpers: list[str]) -> ModuleType:
    """The module without its own helpers, which may share a name with the learner's."""
    shown = ModuleType(module.__name__)
    vars(shown).update({name: Helper() for name in helpers})
    vars(shown).update({name: value for name, value in vars(module).items() if name in stub_names})
    return shown


class Notes:
    """A pytest plugin."""

    def __init__(self) -> None:
        self.count = 0
        self.failures: list[Failure] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        """`unittest` classes need these options of the unused plugin `debugging`."""
        config.option.usepdb = config.option.trace = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and not report.skipped:
            self.count += 1

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        if call.when == "collect" and error.__cause__:
            error = error.__cause__
        kind, said = kind_and_words(error)
        file, line, source = place(error, node.path.name)
        self.failures.append((kind, node.nodeid, file, line, source or node.name, said[:300]))


def kind_and_words(error: BaseException) -> tuple[str, str]:
    said = error.msg if isinstance(error, SyntaxError) else str(error).partition("\n")[0]
    if isinstance(error, ImportError):
        said = said.partition(" (")[0]  # What follows is a path in the scratch folder.
    if isinstance(error, NotImplementedError):
        return "unwritten", "the code that it calls is not written yet"
    if isinstance(error, AssertionError) and said.startswith("assert "):
        return "assertion", f"is false, because it means: {said.removeprefix('assert ')}"
    failed = isinstance(error, AssertionError | pytest.fail.Exception)
    return "assertion" if failed else "error", f"{type(error).__name__}: {said}".rstrip(": ")


def place(error: BaseException, test_file: str) -> tuple[str, int, str]:
    """The file, the line and its text, as near to the test as can be."""
    if isinstance(error, SyntaxError):
        return Path(error.filename or test_file).name, error.lineno or 0, (error.text or "").strip()
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).name == test_file:
            return test_file, frame.lineno or 0, frame.line or ""
    return test_file, 0, ""
