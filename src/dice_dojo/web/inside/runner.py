"""A Runner for where there are no processes: the student's code runs in the judge's own Python.

That keeps nothing secret from the code, so it is for practice and never for marks.
"""

import contextlib
import gc
import importlib
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from traceback import walk_stack
from types import FrameType

from dice_dojo.core.limits import Breach, Budget, Limits, Stopwatch
from dice_dojo.core.progress import Progress, blank
from dice_dojo.core.runner import Reply, Request, Responder, StoppedError, read_reply
from dice_dojo.core.scratch import is_full

Clock = Callable[[], float]  # The seconds that Python has spent computing.


class Interrupted(BaseException):
    """Raised in the student's code when it has broken a limit."""


class InlineWorker:
    """A fresh module and an empty folder stand in for a fresh Python."""

    inputs: tuple[bytes, ...] = ()

    def __init__(self, scratch: Path, limits: Limits, clock: Clock) -> None:
        self.scratch, self.limits, self.clock = scratch, limits, clock
        self.alive = True
        self.stop: StoppedError | None = None
        self.stopwatch: Stopwatch | None = None
        self.progress = Progress(memoryview(blank(limits.output_bytes)))
        self.import_path = list(sys.path)
        scratch.mkdir(parents=True)
        with self.surroundings():
            self.responder = Responder(self.progress)

    def ask(
        self, request: Request[Reply], budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Reply:
        reply = ""
        with self.surroundings(), contextlib.suppress(Interrupted, MemoryError):
            self.stopwatch = Stopwatch(budget, self.clock)
            reply = self.responder.answer(request)
        if reply and self.stop is None:
            return read_reply(request, reply)
        stop = self.stop or StoppedError.at(self.progress, Breach.DIED)
        self.close()
        raise stop

    def tick(self, frame: FrameType | None) -> None:
        """Only the student's own code is interrupted, never our work on its answers.

        Once a limit is broken every tick raises, as the code may catch the first.
        """
        names = self.responder.student.names
        if not self.stopwatch or not any(each.f_globals is names for each, _ in walk_stack(frame)):
            return
        if self.stop is None:
            breach = self.stopwatch.read(self.progress.step)
            if is_full(self.scratch, self.limits):
                breach = Breach.FILES
            if breach is None:
                return
            self.stop = StoppedError.at(self.progress, breach)
        raise Interrupted

    def close(self) -> None:
        if not self.alive:
            return
        self.alive = False
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(str(self.scratch)):
                del sys.modules[name]
        # A memory hog's data must go now, even if it refers to itself: the next check needs room.
        self.responder.student.names.clear()
        gc.collect()
        shutil.rmtree(self.scratch)
        importlib.invalidate_caches()

    @contextlib.contextmanager
    def surroundings(self) -> Iterator[None]:
        """Give the student's code its folder, and afterwards undo what it commonly changes."""
        stdout, stderr, path, depth = sys.stdout, sys.stderr, sys.path, sys.getrecursionlimit()
        sys.path = self.import_path
        try:
            with contextlib.chdir(self.scratch):
                yield
        finally:
            self.stopwatch, self.import_path = None, sys.path
            sys.stdout, sys.stderr, sys.path = stdout, stderr, path
            sys.setrecursionlimit(depth)


class InlineRunner:
    """Its owner calls `tick` from a signal handler. `pulse` is then called, except while code that
    has broken a limit refuses to stop."""

    def __init__(
        self, scratch: Path, limits: Limits, clock: Clock, pulse: Callable[[], None]
    ) -> None:
        self.scratch, self.limits, self.clock, self.pulse = scratch, limits, clock, pulse
        self.protections: list[str] = []
        self.worker: InlineWorker | None = None

    def note_sent(self, values: bytes) -> None:
        """Nothing is kept, as a page's memory is scarce."""

    def count_kit_reads(self) -> int:
        return 0

    def start(self, for_notebook: bool = False) -> InlineWorker:
        if self.worker:
            self.worker.close()
        self.worker = InlineWorker(self.scratch, self.limits, self.clock)
        return self.worker

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        if self.worker and self.worker.alive:
            self.worker.tick(frame)
            if self.worker.stop:
                return
        self.pulse()


def sleep(seconds: float) -> None:
    """In place of Pyodide's `time.sleep`, during which no tick arrives."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
