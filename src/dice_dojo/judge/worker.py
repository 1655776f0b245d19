"""The judge's end of one worker process."""

import contextlib
import json
import pickle
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from dice_dojo.judge.inside.board import read_board
from dice_dojo.judge.launcher import Launcher
from dice_dojo.judge.meter import TICK, Breach, Meter, is_full
from dice_dojo.sandbox.limits import MEGABYTE, Budget

LARGEST_REPLY = 16 * MEGABYTE


@dataclass
class StoppedError(Exception):
    """The worker is gone. `call` numbers the call or statement that it was on."""

    breach: Breach
    call: int = 0
    printed: str = ""


class AbandonedError(Exception):
    """Nobody waits for the answer any more, so there is no verdict."""


class Worker:
    """Requests block on pipes, which works everywhere. A watchdog thread ends a worker that
    breaks a limit, and that closes the pipes."""

    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self.process = launcher.start()
        self.lock, self.closed = threading.Lock(), threading.Event()
        self.meter: Meter | None = None
        self.breach: Breach | None = None
        self.abandoned = False
        self.calls = 0
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(
        self,
        method: str,
        arguments: dict[str, Any],
        calls: int,
        budget: Budget,
        meanwhile: Callable[[], object] | None = None,
    ) -> dict[str, Any]:
        """Have inside/student.py run a method. Its reply is the student's word: trust no part."""
        self.calls = calls
        request = pickle.dumps((method, arguments))
        with self._metered(budget), contextlib.suppress(OSError):
            self.process.requests.write(len(request).to_bytes(4, "little") + request)
            self.process.requests.flush()
        if meanwhile:
            meanwhile()
        with self._metered(budget):
            size = int.from_bytes(self.process.replies.read(4), "little")
            data = self.process.replies.read(size) if size <= LARGEST_REPLY else b""
        try:
            reply = json.loads(data)
        except (ValueError, RecursionError):
            reply = None
        if isinstance(reply, dict) and not self.breach and not self.abandoned:
            return reply
        self.close()
        if self.abandoned:
            raise AbandonedError
        breach = self.breach or (Breach.REPLY if size > LARGEST_REPLY else Breach.DIED)
        if breach == Breach.DIED and is_full(self.launcher.scratch, self.launcher.limits):
            breach = Breach.FILES
        raise StoppedError(breach, *self.latest())

    def latest(self) -> tuple[int, str]:
        """The number of the latest call, and what it printed."""
        most = self.launcher.limits.output_bytes
        with self.launcher.board.open("rb") as file:
            call, printed = read_board(file.read(most + 100))
        cut = "\n[the rest is cut]" if printed and len(printed) >= most else ""
        return min(call, max(self.calls - 1, 0)), printed.decode("utf-8", "replace") + cut

    def close(self) -> None:
        with self.lock:
            if self.closed.is_set():
                return
            self.closed.set()
            self.launcher.stop()
        for pipe in (self.process.requests, self.process.replies):
            with contextlib.suppress(OSError):
                pipe.close()

    @contextlib.contextmanager
    def _metered(self, budget: Budget) -> Iterator[None]:
        process, launcher = self.process, self.launcher
        self.meter = Meter(process.pid, process.family, launcher.scratch, launcher.limits, budget)
        try:
            yield
        finally:
            with self.lock:
                self.meter = None

    def _watch(self) -> None:
        while not self.closed.wait(TICK):
            with self.lock:
                if self.meter and not self.closed.is_set():
                    try:
                        self.breach = self.meter.read(self.latest()[0])
                    except (OSError, RecursionError):  # It has tampered with its folder.
                        self.breach = Breach.FILES
                    self.abandoned = not self.launcher.wanted()
                    if self.breach or self.abandoned:
                        self.launcher.stop()
                        return
