"""The processes that are started where there is no fork server: each worker, and a janitor."""

import contextlib
import json
import os
import signal
import sys
from pathlib import Path

from dice_dojo.core.progress import Progress
from dice_dojo.core.scratch import remove
from dice_dojo.core.serve import SCRATCH, run_worker
from dice_dojo.sandbox.guard import Guard, become, import_what_workers_need


def worker(folder: str, settings: str) -> None:
    secrets, kits, user, for_notebooks = json.loads(settings)
    import_what_workers_need(for_notebooks)
    guard = Guard(Path(folder) / SCRATCH, secrets, kits)

    def confine(progress: Progress) -> None:
        guard.install(progress)
        become(user)

    run_worker(folder, confine)


def janitor(folder: str, _settings: str) -> None:
    """Clear up after a judge that was killed.

    Each line of input is the worker's pid, or 0 for none. The input ends with the judge.
    """
    pid = 0
    for line in sys.stdin:
        pid = int(line)
    if pid:
        end_family(pid)
    remove(Path(folder))


def end_family(pid: int) -> None:
    """End a process and all that it started."""
    import psutil

    family = []
    with contextlib.suppress(psutil.Error):
        head = psutil.Process(pid)
        family = [head, *head.children(recursive=True)]
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()
    if sys.platform == "win32":
        psutil.wait_procs(family, 5)  # They hold files open.
