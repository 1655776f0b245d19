"""How the judge talks to whatever runs a student's code: a process, or a browser's worker."""

import io
import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, Protocol, TypeVar

from ..errors import InternalError
from .limits import Breach, Budget, Limits
from .progress import Progress
from .student import StudentModule

Reply_co = TypeVar("Reply_co", covariant=True)
Reply = TypeVar("Reply")
PYTHONS_SEED = random.Random.seed


@dataclass
class StoppedError(Exception):
    """The worker is gone. `step` numbers the call that it was on. See `Progress` for the rest."""

    breach: Breach
    step: int = 0
    printed: str = ""
    place: tuple[int, int] = (0, 0)

    @classmethod
    def at(cls, progress: Progress, breach: Breach) -> "StoppedError":
        return cls(breach, progress.step, progress.printed(), progress.place)


class AbandonedError(Exception):
    """Nobody waits for the answer any more, so there is no verdict."""


class Request(Protocol[Reply_co]):
    """A message to a worker."""

    def run(self, student: StudentModule) -> dict[str, Any]:
        """In the worker: do the work, and give a reply that JSON can hold."""

    def read(self, reply: dict[str, Any]) -> Reply_co:
        """In the judge: give the reply its type. A student's code may have written it."""


class Worker(Protocol):
    """A fresh Python, in an empty folder."""

    @property
    def alive(self) -> bool: ...

    @property
    def inputs(self) -> tuple[bytes, ...]:
        """The pickled lists that each program in it begins with. See `Runner.note_sent`."""

    def ask(
        self, request: Request[Reply], budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Reply:
        """Raises StoppedError if there is no reply within the limits, and is then closed.

        `meanwhile` is work of the caller's that may be done while it waits.
        """

    def close(self) -> None: ...


class Runner(Protocol):
    @property
    def limits(self) -> Limits: ...

    @property
    def protections(self) -> list[str]:
        """What its workers cannot do, in the words of docs/limits.md."""

    def count_kit_reads(self) -> int:
        """How many workers have tried to read a solution or a hidden test since the last count."""

    def note_sent(self, values: bytes) -> None:
        """A worker was sent this pickled list of inputs. Later ones may begin with it."""

    def start(self, for_notebook: bool = False) -> Worker:
        """A new worker. There is one at a time, so this closes the one before."""


class Responder:
    """The worker's end. It takes over the standard streams, and works in the current folder."""

    def __init__(self, progress: Progress) -> None:
        self.student = StudentModule(progress)
        self.output = io.TextIOWrapper(progress, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
        sys.stdin = io.StringIO()
        sys.argv = ["submission"]
        sys.dont_write_bytecode = True
        make_random_repeatable()

    def answer(self, request: Request[Any]) -> str:
        """The reply, as JSON. Unpickling one would run the student's code in the judge."""
        self.student.progress.clear()
        sys.stdout = sys.stderr = self.output
        try:
            return json.dumps(request.run(self.student))
        except MemoryError:
            raise  # The student's code has used up the worker's memory.
        except Exception as error:  # Each call of the student's code has its own `except`.
            return json.dumps({"internal_error": f"{type(error).__name__}: {error}"})


def make_random_repeatable(start: int | str = 0) -> None:
    """Code that draws random numbers must get the same mark on every run."""
    seeds = count(1)

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        PYTHONS_SEED(generator, f"{start} {next(seeds)}" if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign, assignment]
    shared = vars(random)["_inst"]  # The generator behind `random.choice` and its like.
    shared.seed(start)
    # `SystemRandom`, `secrets` and NumPy's unseeded generators all draw from `_urandom`.
    vars(random).update(seed=shared.seed, _urandom=random.Random().randbytes)


@contextmanager
def repeatable_random(start: str) -> Iterator[None]:
    """The same, for a while. The judge's process also needs numbers that nobody can guess."""
    seed, state = random.Random.seed, random.getstate()
    names = {name: vars(random)[name] for name in ("seed", "_urandom")}
    make_random_repeatable(start)
    try:
        yield
    finally:
        random.Random.seed = seed  # type: ignore[method-assign]
        random.setstate(state)
        vars(random).update(names)


def read_reply(request: Request[Reply], data: str | bytes) -> Reply:
    """Raises InternalError if our code failed, in the worker or here."""
    try:
        reply = json.loads(data)
        if "internal_error" not in reply:
            return request.read(reply)
        cause = str(reply["internal_error"])[:200]
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
    raise InternalError(cause)
