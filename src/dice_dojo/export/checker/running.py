"""Run a student's code in their own Python: quietly, for a limited time, and naming their line."""

import builtins
import ctypes
import io
import threading
import time
import traceback
from collections.abc import Iterator, Sized
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any

from dice_dojo.text import shorten

Names = dict[str, Any]  # The globals of the student's code.
LOOK_EVERY = 0.1


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class TimeLimit:
    """Stop a call that takes over `stall` seconds, or calls that average over `pace`.

    `finished` grows by one with each call. The time is the processor's, so a busy or sleeping
    machine stops nobody. A thread does the watching, as Windows has no alarm signal.
    """

    def __init__(self, stall: float, pace: float = 0, finished: Sized = ()) -> None:
        self.stall, self.pace, self.finished = stall, pace, finished
        self.hung = False
        self.over = threading.Event()

    def __enter__(self) -> None:
        with suppress(RuntimeError):  # Python in a browser has no threads, and so gets no limit.
            threading.Thread(target=self.watch, args=[threading.get_ident()], daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self.over.set()

    def watch(self, thread: int) -> None:
        start = call_start = time.process_time()
        calls = 0
        while not self.over.wait(LOOK_EVERY):
            now = time.process_time()
            if len(self.finished) > calls:
                calls, call_start = len(self.finished), now
            self.hung = now - call_start > self.stall
            too_slow = call_start - start > self.stall + self.pace * calls
            if self.hung or too_slow:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))
                return

    def breach(self) -> str:
        if self.hung:
            return f"did not finish within {self.stall:g} s. Look for a loop that never ends."
        return f"is too slow: calls may take {self.pace * 1000:,g} ms each on average."


class Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer input(). Use the function's arguments.")


@contextmanager
def unattended() -> Iterator[None]:
    """One print or input() in a function would otherwise happen thousands of times."""
    usual_input, builtins.input = builtins.input, no_input
    nowhere: Any = Discard()
    try:
        with redirect_stdout(nowhere), redirect_stderr(nowhere):
            yield
    finally:
        builtins.input = usual_input


def students_line(error: BaseException, names: Names) -> list[str]:
    """The last of the student's lines that the error came through, if there is one."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if frame.f_globals is names]
    places = [place for place in traceback.StackSummary.extract(own) if place.line]
    return [f"in line {place.lineno}: {place.line}" for place in places[-1:]]


def error_lines(error: BaseException, names: Names) -> list[str]:
    what = f"raised {type(error).__name__}: {shorten(str(error))}".rstrip(": ")
    return [what, *students_line(error, names)]
