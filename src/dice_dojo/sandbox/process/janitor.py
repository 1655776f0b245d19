"""Where there is no fork server, a process that clears up after a judge that was killed."""

import contextlib
import os
import signal
import sys
from pathlib import Path

from dice_dojo.sandbox.process.scratch import remove


def main(folder: str) -> None:
    """Each line of input is the worker's pid, or 0 for none. The input ends with the judge."""
    worker = 0
    for line in sys.stdin:
        worker = int(line)
    if worker:
        end_family(worker)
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
