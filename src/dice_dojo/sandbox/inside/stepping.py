"""Count the student's lines as they run, and end a call that takes too many.

That needs no clock, signal or thread, so it ends at the same line on every run and in a browser.
"""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from dice_dojo.sandbox.calls import Calls
from dice_dojo.sandbox.inside.calling import call
from dice_dojo.sandbox.inside.student_module import StudentModule

Tracer = Callable[[FrameType, str, Any], Any]
GRACE = 100


class OutOfSteps(BaseException):
    """Not an Exception, so `except Exception` lets it through, and it ends a batch of calls."""


class StepCounter:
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
            return call(self.student, calls)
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
