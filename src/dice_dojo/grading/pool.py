"""Judge many programs at once, with a judge in each of several processes."""

import contextlib
import gc
import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from dice_dojo.errors import DojoError, KitError
from dice_dojo.feedback.results import Result
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.program import Program

LOST = "The judge stopped while it marked this submission. Grade again to retry it."


@dataclass(frozen=True)
class Task:
    """What is being graded, and under which limits."""

    kata: Kata
    stages: tuple[Stage, ...]
    limits: Limits
    secrets: tuple[Path, ...] = ()

    def unmarked(self, reason: str) -> Result:
        return Result.ungraded(self.kata.name, self.stages, "unreadable", reason)


def work(task: Task, pipe: Any) -> None:
    """Answer each program with its result and its listing, until the pipe closes."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    gc.set_threshold(100_000)  # The suites' inputs are many, and live as long as the process.
    from dice_dojo.grading.listing import listing
    from dice_dojo.marking import open_marker

    with contextlib.suppress(EOFError, ConnectionError):
        try:
            with open_marker(task.kata, task.stages, task.limits, task.secrets) as judge:
                _ = task.kata.mistakes  # A fault in one stops the run, not just some students.
                gc.freeze()
                for number in count(1):
                    if number % 20 == 0:
                        gc.collect()  # A failure's wrong answers hang in a cycle, and may be many.
                    program = pipe.recv()
                    try:
                        result = judge.mark_program(program)
                    except KitError as error:
                        result = task.unmarked(str(error))
                    pipe.send((result, listing(program)))
        except DojoError as error:
            pipe.send(error)
            pipe.recv()


def mark_all(
    task: Task, programs: dict[str, Program], jobs: int
) -> Generator[tuple[str, Result, str], None, None]:
    """Yield each student's id, result and listing, in the order in which they finish."""
    context = multiprocessing.get_context("spawn")
    waiting = deque(programs.items())
    busy: dict[Any, str] = {}
    idle: list[Any] = []
    processes = []
    try:
        while waiting or busy:
            while len(busy) + len(idle) < min(jobs, len(waiting) + len(busy)):
                ours, theirs = context.Pipe()
                processes.append(context.Process(target=work, args=(task, theirs), daemon=True))
                with interrupts_ignored():  # The child inherits this, and leaves Ctrl-C to us.
                    processes[-1].start()
                theirs.close()
                idle.append(ours)
            while idle and waiting:
                pipe = idle.pop()
                busy[pipe], program = waiting.popleft()
                with contextlib.suppress(OSError):  # Reading from it will tell.
                    pipe.send(program)
            for ready in wait(list(busy)):
                yield receive(task, ready, busy.pop(ready), idle)
    finally:
        for pipe in [*idle, *busy]:
            pipe.close()
        for process in processes:
            if busy:
                process.terminate()
            process.join()


def receive(task: Task, pipe: Any, student: str, idle: list[Any]) -> tuple[str, Result, str]:
    try:
        reply = pipe.recv()
    except (EOFError, OSError):
        return student, task.unmarked(LOST), ""
    idle.append(pipe)
    if isinstance(reply, DojoError):
        raise reply
    result, listing = reply
    return student, result, listing


@contextlib.contextmanager
def interrupts_ignored() -> Iterator[None]:
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
