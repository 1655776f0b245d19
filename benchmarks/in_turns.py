"""Time a run of `dojo grade` and the floor in short turns on one core.

A shared machine's speed changes by the second. So the grader is paused twice a second, and the
floor then does the students that the grader has finished.
"""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

TURN_SECONDS = 0.5


def on_one_core(command: list, **options: object) -> subprocess.Popen:
    core = min(os.sched_getaffinity(0))
    return subprocess.Popen(command, preexec_fn=lambda: os.sched_setaffinity(0, [core]), **options)


def signal_all(family: list[psutil.Process], number: int) -> None:
    for process in family:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def in_turns(grade: list, folder: Path, out: Path, **options: object) -> tuple[float, float]:
    """The seconds that the command took to grade `folder` into `out`, and those of the floor."""
    bare = [sys.executable, "-I", Path(__file__).resolve().with_name("floor.py")]
    floor = on_one_core(bare, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    students, done, floor_seconds = sorted(folder.glob("*.py")), 0, 0.0

    def catch_up(finished: int) -> None:
        nonlocal done, floor_seconds
        began = time.perf_counter()
        for path in students[done:finished]:
            print(path, file=floor.stdin, flush=True)
            if not floor.stdout.readline():
                sys.exit(f"the floor failed on {path}")
        done = finished
        floor_seconds += time.perf_counter() - began

    catch_up(1)  # It has started, and will not share the core with the grader's start.
    began, first_turn = time.perf_counter(), floor_seconds
    grader = on_one_core(grade, stdout=subprocess.DEVNULL, **options)
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            grader.wait(TURN_SECONDS)
            break
        family = [parent := psutil.Process(grader.pid), *parent.children(recursive=True)]
        finished = max(done, len(list(out.glob(".dojo/journal/*.json"))))
        signal_all(family, signal.SIGSTOP)
        catch_up(finished)
        signal_all(family[::-1], signal.SIGCONT)
    catch_up(len(students))
    seconds = time.perf_counter() - began - (floor_seconds - first_turn)
    floor.communicate()
    if grader.returncode:
        sys.exit(f"{grade} exited with {grader.returncode}")
    return seconds, floor_seconds
