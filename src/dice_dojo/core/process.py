"""Start a worker process, and talk to it within its limits."""

import contextlib
import os
import pickle
import site
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from .limits import MEGABYTE, Breach, Budget, Limits
from .progress import Progress, blank
from .runner import AbandonedError, Reply, Request, StoppedError, read_reply
from .scratch import NoRoomError, check_room, empty, is_full
from .serve import PROGRESS, SCRATCH

TICK = 0.1  # A worker is measured every so many seconds.
LARGEST_REPLY = 16 * MEGABYTE
PACKAGE = __name__.partition(".")[0]
BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import {package}; del sys.path[0]; "
    "from {package}.{module} import {name}; {name}(*sys.argv[2:])"
)
Meter = Callable[[int], Breach | None]  # It is read at each tick, with the number of the call.


@dataclass(frozen=True)
class Process:
    requests: IO[bytes]
    replies: IO[bytes]
    stop: Callable[[], None]  # Ends it, and all that it started.
    meter: Callable[[Budget], Meter]  # Begins to measure a request.
    inputs: tuple[bytes, ...] = ()  # See `Worker`.


def start_python(
    folder: Path, function: str, *arguments: str, hash_seed: int = 0, **options: Any
) -> subprocess.Popen[bytes]:
    """Call a function of this package in a new Python. That has none of our environment, and a
    hash order that never varies."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder / SCRATCH))
    environment |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"], "1")
    environment |= {"PYTHONHASHSEED": str(hash_seed), "MPLBACKEND": "agg", "PATH": os.defpath}
    if site.ENABLE_USER_SITE:
        environment["PYTHONPATH"] = site.getusersitepackages()
    if sys.platform == "win32":  # Ctrl-C must not reach it, and pass for the student's error.
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    module, _, name = function.rpartition(".")
    boot = BOOT.format(package=PACKAGE, module=module, name=name)
    import_path = Path(__file__).parents[2]  # In a self-check, this is a zip file.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", boot, str(import_path), *arguments],
        env=environment,
        cwd=folder.parent,
        stderr=subprocess.DEVNULL,
        **options,
    )


def pid_when_ready(replies: IO[bytes]) -> int:
    """The worker says it itself: on Windows, a virtual environment's Python is only a launcher."""
    if pid := int.from_bytes(replies.read(4), "little"):
        return pid
    raise OSError("the worker did not start")


def clear_folder(folder: Path, limits: Limits) -> None:
    """Make it ready for the next worker."""
    (folder / SCRATCH).mkdir(exist_ok=True)
    empty(folder / SCRATCH)
    check_room(folder.parent)
    (folder / PROGRESS).unlink(missing_ok=True)
    (folder / PROGRESS).write_bytes(blank(limits.output_bytes))


class ProcessWorker:
    """Requests block on pipes, which works everywhere. A watchdog thread ends a worker that
    breaks a limit, and that closes the pipes."""

    def __init__(
        self,
        process: Process,
        folder: Path,
        limits: Limits,
        wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        self._process, self._wanted = process, wanted
        self._progress_file, self._scratch = folder / PROGRESS, folder / SCRATCH
        self._limits = limits
        self._temporary, self.inputs = folder.parent, process.inputs
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._meter: Meter | None = None
        self._breach: Breach | None = None
        self._abandoned = False
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._closed.is_set()

    def ask(
        self, request: Request[Reply], budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Reply:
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
        raise StoppedError.at(self.progress(), breach)

    def close(self) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._closed.set()
            self._process.stop()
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

    def progress(self) -> Progress:
        """A copy of it as it is now."""
        memory = blank(self._limits.output_bytes)
        with self._progress_file.open("rb") as file:
            file.readinto(memory)
        return Progress(memoryview(memory))

    @contextlib.contextmanager
    def _measured(self, budget: Budget) -> Iterator[None]:
        self._meter = self._process.meter(budget)
        try:
            yield
        finally:
            with self._lock:
                self._meter = None

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                if self._meter is None or not self.alive:
                    continue
                try:
                    self._breach = self._meter(self.progress().step)
                except (OSError, RecursionError):  # It has tampered with its folder.
                    self._breach = Breach.FILES
                self._abandoned = not self._wanted()
                if self._breach or self._abandoned:
                    self._process.stop()
                    return
