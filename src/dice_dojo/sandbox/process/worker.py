"""The judge's end of one worker process."""

import contextlib
import pickle
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from dice_dojo.sandbox.inside.progress import Progress, blank
from dice_dojo.sandbox.inside.serve import PROGRESS, SCRATCH
from dice_dojo.sandbox.limits import MEGABYTE, Budget, Limits
from dice_dojo.sandbox.process.launchers import Process
from dice_dojo.sandbox.process.scratch import NoRoomError, check_room, is_full
from dice_dojo.sandbox.process.usage import TICK, Usage
from dice_dojo.sandbox.runner import (
    AbandonedError,
    Breach,
    Reply,
    Request,
    StoppedError,
    read_reply,
)

LARGEST_REPLY = 16 * MEGABYTE


class ProcessWorker:
    """Requests block on pipes, which works everywhere. A watchdog thread ends a worker that
    breaks a limit, and that closes the pipes."""

    def __init__(
        self,
        process: Process,
        stop: Callable[[], None],
        folder: Path,
        limits: Limits,
        wanted: Callable[[], bool],
    ) -> None:
        self._process, self._stop, self._wanted = process, stop, wanted
        self._progress, self._scratch, self._limits = folder / PROGRESS, folder / SCRATCH, limits
        self._temporary, self.inputs = folder.parent, process.inputs
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._usage: Usage | None = None
        self._breach: Breach | None = None
        self._abandoned = False
        self._steps = 0
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._closed.is_set()

    def ask(
        self, request: Request[Reply], budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Reply:
        self._steps = request.steps
        try:
            self._send(pickle.dumps(request), budget)
            if meanwhile:
                meanwhile()
            data = self._receive(budget)
            self._check_room()
        except BaseException:  # The reply that is still to come would pass for the next one.
            self.close()
            raise
        if data and not self._breach and not self._abandoned:
            return read_reply(request, data)
        self.close()
        if self._abandoned:
            raise AbandonedError
        breach = self._breach
        if breach is None:
            breach = Breach.FILES if is_full(self._scratch, self._limits) else Breach.DIED
        raise StoppedError(breach, *self._latest())

    def close(self) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._closed.set()
            self._stop()
        for pipe in (self._process.requests, self._process.replies):
            with contextlib.suppress(OSError):
                pipe.close()

    def _send(self, data: bytes, budget: Budget) -> None:
        with self._measured(budget), contextlib.suppress(OSError):  # No reply will come.
            self._process.requests.write(len(data).to_bytes(4, "little") + data)
            self._process.requests.flush()

    def _receive(self, budget: Budget) -> bytes:
        with self._measured(budget):
            size = int.from_bytes(self._process.replies.read(4), "little")
            if size <= LARGEST_REPLY:
                return self._process.replies.read(size)
        self._breach = self._breach or Breach.REPLY
        return b""

    def _check_room(self) -> None:
        """A full disk is the grader's trouble, unless the submission broke its limit to fill it."""
        try:
            check_room(self._temporary)
        except NoRoomError:
            if not is_full(self._scratch, self._limits):
                raise
            self._breach = Breach.FILES

    def _latest(self) -> tuple[int, str]:
        """The number of the latest step, and what it printed."""
        memory = blank(self._limits.output_bytes)
        with self._progress.open("rb") as file:
            file.readinto(memory)
        progress = Progress(memoryview(memory))
        last_step = max(self._steps - 1, 0)
        return min(progress.step, last_step), progress.printed()

    @contextlib.contextmanager
    def _measured(self, budget: Budget) -> Iterator[None]:
        process = self._process
        self._usage = Usage(process.pid, process.family, self._scratch, self._limits, budget)
        try:
            yield
        finally:
            with self._lock:
                self._usage = None

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                if self._usage is None or not self.alive:
                    continue
                try:
                    step, _ = self._latest()
                    self._breach = self._usage.read(step)
                except (OSError, RecursionError):  # It has tampered with its folder.
                    self._breach = Breach.FILES
                self._abandoned = not self._wanted()
                if self._breach or self._abandoned:
                    self._stop()
                    return
