"""Judge many answers at once, with a judge in each of several processes.

`concurrent.futures` will not do: one process that dies fails every job that is waiting, and its
processes live on after their parent is killed.
"""

import contextlib
import multiprocessing
import signal
import sys
from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, field
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

from dice_dojo.errors import DojoError, KitError
from dice_dojo.feedback.results import Result
from dice_dojo.grading.listing import Listing
from dice_dojo.grading.policy import Task
from dice_dojo.intake.answer import Answer
from dice_dojo.student_tests.scoring import Catches, try_tests

LOST = "The judge stopped while it marked this submission. Grade again to retry it."
FORKS = sys.platform == "linux"  # A fork saves starting Python again, and only there is it safe.


@dataclass(frozen=True)
class Judgement:
    """The judge's result, the student's code as HTML, and how their own tests did."""

    result: Result
    listing: Listing = field(default_factory=Listing)
    tests: Catches | None = None

    def to_json(self) -> dict[str, Any]:
        tests = self.tests and asdict(self.tests)
        return {"result": self.result.to_json(), "listing": self.listing.packed, "tests": tests}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Judgement":
        tests = Catches(**data["tests"]) if data.get("tests") else None
        return cls(Result.from_json(data["result"]), Listing(data["listing"]), tests)


def judge_all(
    task: Task, answers: Iterator[tuple[str, Answer]], jobs: int
) -> Generator[tuple[str, Judgement], None, None]:
    """Yield each student's id and judgement, in the order in which they finish.

    The next answer is read while the judges work, so a judge that finishes gets it at once.
    """
    with contextlib.closing(Pool(task)) as pool:
        for student, answer in answers:
            finished = pool.receive() if len(pool.busy) == jobs else None
            pool.send(student, answer)
            if finished:
                yield finished
        while pool.busy:
            yield pool.receive()


class Pool:
    """A judge holds one answer at a time, so one that dies costs one student."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.processes: list[Any] = []
        self.idle: list[Connection] = []
        self.busy: dict[Connection, str] = {}

    def send(self, student: str, answer: Answer) -> None:
        if not self.idle:
            self._start_judge()
        pipe = self.idle.pop()
        self.busy[pipe] = student
        with contextlib.suppress(OSError):  # Reading from it will tell.
            pipe.send(answer)

    def receive(self) -> tuple[str, Judgement]:
        ready = wait(list(self.busy))
        pipe = next(pipe for pipe in self.busy if pipe in ready)
        try:
            reply = pipe.recv()
        except (EOFError, OSError):
            pipe.close()
            return self.busy.pop(pipe), Judgement(self.task.unmarked(LOST))
        if isinstance(reply, DojoError):
            raise reply
        self.idle.append(pipe)
        return self.busy.pop(pipe), reply

    def close(self) -> None:
        for pipe in [*self.idle, *self.busy]:
            pipe.close()
        if self.busy:
            for process in self.processes:
                process.terminate()
        for process in self.processes:
            process.join()

    def _start_judge(self) -> None:
        context: Any = multiprocessing.get_context("fork" if FORKS else "spawn")
        ours, theirs = multiprocessing.Pipe()
        inherited = [ours, *self.busy] if FORKS else []
        process = context.Process(target=serve, args=(self.task, theirs, inherited), daemon=True)
        with ctrl_c_delayed():
            process.start()
            theirs.close()
            self.processes.append(process)
            self.idle.append(ours)


@contextlib.contextmanager
def ctrl_c_delayed() -> Iterator[None]:
    """Ctrl-C waits until the end. A process started meanwhile inherits that."""
    if sys.platform == "win32":
        yield
        return
    if not FORKS:
        resource_tracker.ensure_running()  # A spawn would start it, and that ends the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def serve(task: Task, pipe: Connection, inherited: list[Connection]) -> None:
    """A judge's process: reply to each answer with its judgement, until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    for parents_end in inherited:
        parents_end.close()  # Or the pipes would stay open when the parent is killed.
    from dice_dojo.marking import open_marker

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # From here on there is tidying to do.
    with contextlib.suppress(EOFError, ConnectionError):
        try:
            with open_marker(task.kata, task.stages, task.limits, task.secrets) as marker:
                _ = task.kata.mistakes  # A fault in one stops the run, not just some students.
                while True:
                    answer = pipe.recv()
                    try:
                        result = marker.mark(answer)
                    except KitError as error:
                        result = task.unmarked(str(error))
                    marked = answer.program if result.file else None
                    listing = Listing.of_program(marked) if marked else Listing()
                    tests, wrong = None, task.wrong_programs
                    if marked and wrong:
                        tests = try_tests(task.kata, marked, answer.file, wrong, marker.runner)
                    pipe.send(Judgement(result, listing, tests))
        except DojoError as error:
            pipe.send(error)
            pipe.recv()
