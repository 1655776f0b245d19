"""Start and end worker processes: forked and confined on Linux, spawned elsewhere."""

import contextlib
import json
import os
import shutil
import signal
import site
import socket
import stat
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from dice_dojo.errors import DojoError
from dice_dojo.judge.inside.board import HEADER
from dice_dojo.judge.inside.serve import BOARD, READY, SCRATCH
from dice_dojo.kit.kit import BUILT_IN, PACKAGE
from dice_dojo.sandbox.limits import MEGABYTE, Limits

UNCONFINED = "DOJO_UNCONFINED"
BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import dice_dojo; del sys.path[0]; "
    "from dice_dojo.judge.inside.{} import main; main(sys.argv[2])"
)
NO_START = (
    "The process that runs submissions did not start, so nothing was marked. Check that the "
    f"machine has free memory and temporary space. To try without confinement, set {UNCONFINED}=1."
)


@dataclass(frozen=True)
class Process:
    pid: int
    family: int  # Whatever the submission starts descends from this process.
    requests: IO[bytes]
    replies: IO[bytes]


class Launcher(ABC):
    """Runs one worker at a time, each in an empty scratch folder.

    `wanted` is asked each tick, from another thread, whether a running request should go on.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.wanted: Callable[[], bool] = lambda: True
        self.folder = Path(tempfile.mkdtemp(prefix="dojo-")).resolve()
        self.board, self.scratch = self.folder / BOARD, self.folder / SCRATCH
        self.scratch.mkdir()

    def start(self) -> Process:
        empty(self.scratch)
        self.board.unlink(missing_ok=True)
        self.board.write_bytes(bytes(HEADER.size + self.limits.output_bytes))
        try:
            process = self._start()
        except (OSError, ValueError):
            raise DojoError(NO_START) from None
        if process.replies.read(1) != READY:
            raise DojoError(NO_START)
        return process

    def close(self) -> None:
        self.stop()
        with contextlib.suppress(OSError):
            empty(self.scratch)
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def protections(self) -> list[str]:
        return ["time", "memory", "output", "file-size", "processes", "environment"]

    @abstractmethod
    def _start(self) -> Process: ...

    @abstractmethod
    def stop(self) -> None:
        """End the worker, if there is one, and all that it started."""

    def _python(self, entry: str, argument: str, **streams: Any) -> subprocess.Popen[bytes]:
        """Python with none of the grader's environment, and a hash order that never varies."""
        kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
        environment = {name: os.environ[name] for name in kept if name in os.environ}
        environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(self.scratch))
        environment |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"], "1")
        environment |= {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "PATH": os.defpath}
        if site.ENABLE_USER_SITE:
            environment["PYTHONPATH"] = site.getusersitepackages()
        return subprocess.Popen(
            [sys.executable, "-P", "-c", BOOT.format(entry), str(PACKAGE.parent), argument],
            env=environment,
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            **streams,
        )


class Forker(Launcher):
    """Workers come from a keeper (see inside/keeper.py)."""

    def __init__(self, limits: Limits, secrets: Iterable[Path]) -> None:
        super().__init__(limits)
        home = os.environ.get("HOME") or PACKAGE
        hidden = [str(Path(path).resolve()) for path in (PACKAGE, BUILT_IN, home, *secrets)]
        sizes = [limits.memory_mb * MEGABYTE, limits.files_mb * MEGABYTE + 1]
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            settings = json.dumps([str(self.folder), hidden, *sizes])
            self.keeper = self._python("keeper", settings, stdin=theirs, stdout=subprocess.DEVNULL)
        self.running = False

    @cached_property
    def protections(self) -> list[str]:
        """The keeper's first message says what the kernel offers."""
        if not (message := self.control.recv(1024)):
            raise DojoError(NO_START)
        return [*super().protections, *json.loads(message)]

    def _start(self) -> Process:
        _ = self.protections
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        socket.send_fds(self.control, [b"+"], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        self.running = True
        pid = int(self.control.recv(16))
        return Process(pid, self.keeper.pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"))

    def stop(self) -> None:
        if self.running:
            self.running = False
            with contextlib.suppress(OSError):
                self.control.send(b"-")
                self.control.recv(16)

    def close(self) -> None:
        self.stop()
        self.keeper.kill()
        self.keeper.wait()
        self.control.close()
        super().close()


class Spawner(Launcher):
    """Each worker is a new Python. It has the limits, but may touch whatever its user may."""

    child: subprocess.Popen[bytes] | None = None

    def _start(self) -> Process:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        child = self.child = self._python("serve", str(self.folder), **pipes)
        assert child.stdin and child.stdout
        return Process(child.pid, child.pid, child.stdin, child.stdout)

    def stop(self) -> None:
        import psutil

        child, self.child = self.child, None
        if child is None:
            return
        family = []
        with contextlib.suppress(psutil.Error):
            family = psutil.Process(child.pid).children(recursive=True)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        psutil.wait_procs(family if sys.platform == "win32" else [], 5)  # They hold files open.
        child.wait()


def confines() -> bool:
    return sys.platform == "linux" and not os.environ.get(UNCONFINED)


def launcher(limits: Limits, secrets: Iterable[Path] = ()) -> Launcher:
    """`secrets` are kept from the submission even where they lie inside Python's own folders."""
    return Forker(limits, secrets) if confines() else Spawner(limits)


def empty(folder: Path) -> None:
    """Remove a folder's content, whatever modes a submission left on it."""
    folder.chmod(stat.S_IRWXU)
    for path in list(folder.iterdir()):
        if path.is_symlink():
            path.unlink()
        elif path.is_dir():
            empty(path)
            path.rmdir()
        else:
            if sys.platform == "win32":
                path.chmod(stat.S_IWRITE)
            path.unlink()
