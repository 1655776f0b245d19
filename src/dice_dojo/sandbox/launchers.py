"""Start and end worker processes: forked and confined on Linux, spawned elsewhere."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dice_dojo.core.limits import MEGABYTE, Budget, Limits
from dice_dojo.core.process import Meter, Process, pid_when_ready, start_python
from dice_dojo.core.serve import SCRATCH
from dice_dojo.errors import DojoError
from dice_dojo.sandbox.spawned import end_family
from dice_dojo.sandbox.usage import Usage

UNCONFINED = "DOJO_UNCONFINED"
NO_START = (
    "The process that runs submissions did not start, so nothing was marked. Check that the "
    f"machine has free memory and temporary space. To try without confinement, set {UNCONFINED}=1."
)


def confines() -> bool:
    return sys.platform == "linux" and not os.environ.get(UNCONFINED)


@dataclass(frozen=True)
class Settings:
    """What every worker of one runner has in common. See `Guard` for `secrets` and `kits`."""

    folder: Path
    limits: Limits
    secrets: list[str]
    kits: list[str]
    user: tuple[int, int] | None  # The ids of the user and the group that a worker becomes.
    hash_seed: int

    def meter(self, pid: int, family: int) -> Callable[[Budget], Meter]:
        """Whatever the submission starts descends from the process `family`."""
        return lambda budget: Usage(pid, family, self.folder / SCRATCH, self.limits, budget).read

    def start_python(self, function: str, *more: object, **streams: Any) -> subprocess.Popen[bytes]:
        settings = json.dumps([self.secrets, self.kits, self.user, *more])
        arguments = (f"sandbox.{function}", str(self.folder), settings)
        return start_python(
            self.folder, *arguments, hash_seed=self.hash_seed, start_new_session=True, **streams
        )


class Forker:
    """Workers are forks of a clean server (see fork_server.py)."""

    def __init__(self, settings: Settings, for_notebooks: bool) -> None:
        self.settings, limits = settings, settings.limits
        sizes = [limits.memory_mb * MEGABYTE, limits.files_mb * MEGABYTE + 1]
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.server = settings.start_python(
                "fork_server.main", for_notebooks, *sizes, stdin=theirs, stdout=subprocess.DEVNULL
            )
        self.running = False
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
        meter = self.settings.meter(pid_when_ready(reader), self.server.pid)
        return Process(writer, reader, self.stop, meter, self.kept)

    def _keep(self, values: bytes) -> None:
        with tempfile.TemporaryFile(dir=self.settings.folder) as file:
            file.write(values)
            file.seek(0)
            socket.send_fds(self.control, [b"="], [file.fileno()])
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
    """Each worker is a new Python."""

    def __init__(self, settings: Settings, for_notebooks: bool) -> None:
        self.settings, self.for_notebooks = settings, for_notebooks
        self.protections: list[str] = []
        self.child: subprocess.Popen[bytes] | None = None
        self.janitor = settings.start_python(
            "spawned.janitor", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )

    def start(self, _inputs: list[bytes]) -> Process:
        child = self.child = self.settings.start_python(
            "spawned.worker", self.for_notebooks, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert child.stdin and child.stdout
        self._tell_janitor(child.pid)
        pid = pid_when_ready(child.stdout)
        return Process(child.stdin, child.stdout, self.stop, self.settings.meter(pid, pid))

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
