"""The request that has a worker make a few calls with edited functions, and its reply."""

import gc
import marshal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from dice_dojo.core.calls import Answers, Calls
from dice_dojo.core.student import StudentModule

Place = tuple[str, str, int]  # A function's file, name and first line.
Tracer = Callable[[FrameType, str, Any], Any]
GRACE = 100


@dataclass(frozen=True)
class Tried:
    answers: Answers | None  # None unless every call finished.
    finished: int  # So many calls came before the one that ran out of steps.
    steps_taken: int
    lines: frozenset[tuple[str, int]]  # Each that ran, with its file.


@dataclass(frozen=True)
class Trial:
    """For the time of the calls, each function in `code` stands in for the one that has its
    name and begins on its line of `file`. With no code, the program runs as it is."""

    calls: Calls
    most_steps: int  # For each call.
    file: str = ""
    code: bytes | None = None  # A top-level statement, compiled and marshalled.

    def run(self, student: StudentModule) -> dict[str, Any]:
        counter = StepCounter(student, self.most_steps)
        with edited(student, self):
            answers = counter.run(self.calls)
        finished = self.calls.steps if counter.stopped_call is None else counter.stopped_call
        return {
            "answers": answers,
            "finished": finished,
            "steps": counter.taken,
            "lines": counter.lines_run(),
        }

    def read(self, reply: dict[str, Any]) -> Tried:
        finished = int(reply["finished"])
        answers = (
            read_answers(self.calls, reply["answers"]) if finished == self.calls.steps else None
        )
        lines = frozenset((str(file), int(line)) for file, line in reply["lines"])
        return Tried(answers, finished, int(reply["steps"]), lines)


def read_answers(calls: Calls, reply: dict[str, Any]) -> Answers | None:
    answers = calls.read(reply)
    return answers if isinstance(answers, Answers) else None


@contextmanager
def edited(student: StudentModule, request: Trial) -> Iterator[None]:
    """A function keeps its identity and gets new code. So the edit reaches every table, class
    and module that holds it, and the program's top level need not run again."""
    functions = live_functions(student, student.module)
    originals: dict[FunctionType, CodeType] = {}
    codes = codes_in(marshal.loads(request.code)) if request.code else []
    for code in codes:
        for function in functions.get((request.file, code.co_qualname, code.co_firstlineno), []):
            originals.setdefault(function, function.__code__)
            with suppress(ValueError):  # The edit changes which outer variables it uses.
                function.__code__ = code
    for value in student.names.values():
        if hasattr(type(value), "cache_clear"):
            value.cache_clear()
    try:
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code


@lru_cache(maxsize=1)
def live_functions(student: StudentModule, _module: ModuleType) -> dict[Place, list[FunctionType]]:
    """All of the student's functions, wherever they are kept. Found once for a loaded module."""
    found = defaultdict(list)
    for each in gc.get_objects():
        if type(each) is FunctionType and (label := student.label_of(each.__code__.co_filename)):
            found[label, each.__code__.co_qualname, each.__code__.co_firstlineno].append(each)
    return found


def codes_in(code: CodeType) -> list[CodeType]:
    found = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            found += [constant, *codes_in(constant)]
    return found


class OutOfSteps(BaseException):
    """Not an Exception, so `except Exception` lets it through, and it ends a batch of calls."""


class StepCounter:
    """Counts the student's lines as they run, and ends a call that takes too many.

    That needs no clock, signal or thread, so it always ends at the same line, in a browser too.
    """

    def __init__(self, student: StudentModule, most: int) -> None:
        self.student, self.most = student, most
        self.label_of = student.label_of
        self.taken = 0
        self._lines: set[tuple[str, int]] = set()
        self.stopped_call: int | None = None
        self._call, self._allowed = 0, most
        self._latest_line = 0

    def run(self, calls: Calls) -> dict[str, Any]:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return calls.run(self.student)
        finally:
            sys.settrace(before)

    def lines_run(self) -> list[tuple[str, int]]:
        return sorted((self.label_of(filename), line) for filename, line in self._lines)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        if not self.label_of(frame.f_code.co_filename):
            return None
        if self.student.progress.step != self._call:
            self._call, self._allowed = self.student.progress.step, self.taken + self.most
        return self.on_event(frame, event, argument)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        if event == "line":
            self.taken += 1
            self._lines.add((frame.f_code.co_filename, frame.f_lineno))
            if self.taken > self._allowed:
                self._stop(frame.f_lineno)
        return self.on_event

    def _stop(self, line: int) -> None:
        """Raising ends the counting, so a bare `except:` would set a loop free. The top of the
        loop is outside any `try` in its body, so the stop waits for the code to go back up."""
        goes_back, self._latest_line = line <= self._latest_line, line
        if goes_back or self.taken > self._allowed + GRACE:
            self.stopped_call = self._call
            raise OutOfSteps
