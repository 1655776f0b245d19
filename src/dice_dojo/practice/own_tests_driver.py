"""Runs in a worker, beside the code under test: pytest on the learner's own test files."""

import traceback
from pathlib import Path
from typing import Any

import pytest


class Notes:
    def __init__(self) -> None:
        self.count = 0
        self.failures: list[str] = []

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        self.count += call.when == "call" and not (call.excinfo and skipped(call.excinfo.value))

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        error = (error.__cause__ if call.when == "collect" else None) or error
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).name == node.path.name]
        if isinstance(error, SyntaxError):
            line, text, said = error.lineno, (error.text or "").strip(), error.msg
        else:
            line, text = (own[-1].lineno, own[-1].line or "") if own else (None, "")
            said = str(error).partition("\n")[0].partition(f" ({Path.cwd()}")[0]
        if isinstance(error, NotImplementedError):
            said = "the code that it calls is not written yet"
        elif isinstance(error, AssertionError) and said.startswith("assert "):
            said = f"came to: {said.removeprefix('assert ')}"
        else:
            said = f"{type(error).__name__}: {said}".rstrip(": ")
        place = f"{node.path.name}, line {line}" if line else node.path.name
        self.failures.append(f"{place}:\n\n    {text or node.name}\n    {said[:300]}")


def skipped(error: BaseException) -> bool:
    return isinstance(error, pytest.skip.Exception)


def run(module: object, filenames: list[str]) -> tuple[int, list[str]]:
    notes = Notes()
    Path("pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    options = ["--disable-plugin-autoload", "-pno:cacheprovider", "-s", "--tb=no", "-q"]
    pytest.main([*options, "--confcutdir=.", "-c", "pytest.ini", *filenames], [notes])
    return notes.count, notes.failures
