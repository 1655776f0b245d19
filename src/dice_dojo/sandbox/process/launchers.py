"""Start and end worker processes: forked and confined on Linux, spawned elsewhere."""

import contextlib
import json
import os
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import BUILT_IN, PACKAGE
from dice_dojo.sandbox.inside.serve import KEEP, SCRATCH
from dice_dojo.sandbox.limits import MEGABYTE, Limits
from dice_dojo.sandbox.process.janitor import end_family

UNCONFINED = "DOJO_UNCONFINED"
BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import dice_dojo; del sys.path[0]; "
    "from dice_dojo.sandbox.{} import main; main(sys.argv[2])"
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
    inputs: tuple[bytes, ...] = ()  # See `Worker`.


def confines() -> bool:
    return sys.platform == "linux" and not os.environ.get(UNCONFINED)


def start_python(
    folder: Path, module: str, argument: str, **options: Any
) -> subprocess.Popen[bytes]:
    """Python with none of the grader's environment, and a hash order that never varies."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder / SCRATCH))
    environment |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"], "1")
    environment |= {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "PATH": os.defpath}
    if site.ENABLE_USER_SITE:
        environment["PYTHONPATH"] = site.getusersitepackages()
    if sys.platform == "win32":  # Ctrl-C must not reach it, and pass for the student's error.
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-c", BOOT.format(module), str(PACKAGE.parent), argument],
        env=environment,
        cwd=folder.parent,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        **options,
    )


def pid_when_ready(replies: IO[bytes]) -> int:
    """The worker says it itself: on Windows, a virtual environment's Python is only a launcher."""
    if pid := int.from_bytes(replies.read(4), "little"):
        return pid
    raise DojoError(NO_START)


class Forker:
    """Workers are forks of a clean server (see inside/fork_server.py)."""

    def __init__(self, folder: Path, limits: Limits, secrets: Iterable[Path]) -> None:
        home = os.environ.get("HOME") or PACKAGE
        hidden = [str(Path(path).resolve()) for path in (PACKAGE, BUILT_IN, home, *secrets)]
        sizes = [limits.memory_mb * MEGABYTE, limits.files_mb * MEGABYTE + 1]
        settings = json.dumps([str(folder), hidden, *sizes])
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.server = start_python(
                folder, "inside.fork_server", settings, stdin=theirs, stdout=subprocess.DEVNULL
            )
        self.running = False
        self.folder = folder
        self.kept: tuple[bytes, ...] = ()

    @cached_property
    def protections(self) -> list[str]:
        """The server's first message says what the kernel offers."""
        if not (message := self.control.recv(1024)):
            raise DojoError(NO_START)
        return list(json.loads(message))

    def start(self, inputs: list[bytes]) -> Process:
        """`inputs` begins with those that were given last time."""
        _ = self.protections
        for values in inputs[len(self.kept) :]:
            self._keep(values)
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        socket.send_fds(self.control, [b"+"], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        self.running = True
        self.control.recv(16)
        writer, reader = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        return Process(pid_when_ready(reader), self.server.pid, writer, reader, self.kept)

    def _keep(self, values: bytes) -> None:
        with tempfile.TemporaryFile(dir=self.folder) as file:
            file.write(values)
            file.seek(0)
            socket.send_fds(self.control, [KEEP], [file.fileno()])
            self.control.recv(16)
        self.kept += (values,)

    def stop(self) -> None:
        """End the worker, if there is one, and all that it started."""
        if self.running:
            self.running = False
            with contextlib.suppress(OSError):
                self.control.send(b"-")
                self.control.recv(16)

    def close(self) -> None:
        self.stop()
        self.server.kill()
        self.server.wait()
        self.control.close()


class Spawner:
    """Each worker is a new Python. It has the limits, but may touch whatever its user may."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.protections: list[str] = []
        self.child: subprocess.Popen[bytes] | None = None
        self.janitor = start_python(
            folder, "process.janitor", str(folder), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )

    def start(self, _inputs: list[bytes]) -> Process:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        child = self.child = start_python(self.folder, "inside.serve", str(self.folder), **pipes)
        assert child.stdin and child.stdout
        self._tell_janitor(child.pid)
        pid = pid_when_ready(child.stdout)
        return Process(pid, pid, child.stdin, child.stdout)

    def stop(self) -> None:
        """End the worker, if there is one, and all that it started."""
        if child := self.child:
            end_family(child.pid)
            self._tell_janitor(0)
            child.wait()
            self.child = None

    def close(self) -> None:
        self.stop()
        self.janitor.communicate()

    def _tell_janitor(self, pid: int) -> None:
        assert self.janitor.stdin
        with contextlib.suppress(OSError):
            self.janitor.stdin.write(f"{pid}\n".encode())
            self.janitor.stdin.flush()
