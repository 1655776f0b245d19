"""On Linux, a clean process that forks each worker and clears up after it.

A fork saves starting Python for every submission. This server is spawned, so its memory holds no
suite, and no student's code ever passes through it. Orphans become its children, so it can end
all that a worker started, even when the judge itself is killed.
"""

import contextlib
import gc
import importlib
import io
import json
import os
import pickle
import resource
import shutil
import signal
import socket
from pathlib import Path
from typing import NoReturn

from dice_dojo.core.serve import SCRATCH, open_progress, serve
from dice_dojo.core.student import KEPT, KEPT_UNPICKLED
from dice_dojo.sandbox import landlock
from dice_dojo.sandbox.guard import Guard, become, import_what_workers_need

SET_PARENT_DEATH_SIGNAL, SET_CHILD_SUBREAPER = 1, 36
COMMON_MODULES = ("collections", "dataclasses", "fractions", "functools", "typing")


def main(folder: str, settings: str) -> None:
    """Obey the judge: each message ends the worker. One with two pipes starts the next, and one
    with a file gives a list of inputs to keep."""
    secrets, kits, user, for_notebooks, memory, file_size = json.loads(settings)
    control = socket.socket(fileno=0)
    landlock.call("prctl", SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    abi = landlock.version()
    ruleset = landlock.build(Path(folder) / SCRATCH, secrets) if abi else None
    guard = Guard(Path(folder) / SCRATCH, secrets, kits, allows_processes=bool(abi))
    import_what_workers_need(for_notebooks)
    for name in COMMON_MODULES:
        importlib.import_module(name)
    gc.freeze()  # Or a collection in a worker would copy the pages of all these objects.
    limits = {resource.RLIMIT_DATA: memory, resource.RLIMIT_FSIZE: file_size}
    protections = [name for since, name in landlock.PROTECTIONS.items() if abi >= since]
    worker = 0
    try:
        control.send(json.dumps(["orphans", *protections]).encode())
        while True:
            message, pipes, _, _ = socket.recv_fds(control, 1, 2)
            end_descendants(worker)
            worker = 0
            if not message:
                return
            if len(pipes) == 1:
                with os.fdopen(pipes.pop(), "rb") as file:
                    keep(file.read())
                gc.freeze()
            elif pipes and (worker := os.fork()) == 0:
                control.detach()  # `serve` puts the null device in its place.
                become_worker(Path(folder), pipes, limits, ruleset, guard, user)
            for pipe in pipes:
                os.close(pipe)
            control.send(str(worker).encode())
    except ConnectionError:
        end_descendants(worker)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def keep(values: bytes) -> None:
    """Unpickle a long list of inputs once, for every worker.

    A list that needs a class, such as the student's enum, is left for each worker to read.
    """
    with contextlib.suppress(pickle.UnpicklingError):
        KEPT_UNPICKLED[len(KEPT)] = PlainUnpickler(io.BytesIO(values)).load()
    KEPT.append(values)


def become_worker(
    folder: Path,
    pipes: list[int],
    limits: dict[int, int],
    ruleset: int | None,
    guard: Guard,
    user: list[int] | None,
) -> NoReturn:
    try:
        os.setsid()
        progress = open_progress(folder)
        become(user)
        landlock.call("prctl", SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        for kind, most in {**limits, resource.RLIMIT_CORE: 0}.items():
            with contextlib.suppress(ValueError):  # The system's own limit is lower already.
                resource.setrlimit(kind, (most, most))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # A file over the limit ends the worker.
        if ruleset is not None:
            landlock.enter(ruleset)
        guard.install(progress)
        serve(pipes[0], pipes[1], progress, folder / SCRATCH)
    finally:
        os._exit(1)


def end_descendants(worker: int) -> None:
    victims = [worker] if worker else []
    while victims:
        for pid in victims:
            for kill in (os.killpg, os.kill):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    kill(pid, signal.SIGKILL)
        for pid in victims:
            os.waitpid(pid, 0)
        victims = children()


def children() -> list[int]:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return []
    found = []
    for stat in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if int((stat / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.name))
    return found
