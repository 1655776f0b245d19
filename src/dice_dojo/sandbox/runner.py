"""What the judge needs from whatever runs a student's code: a process, or a browser's worker."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Protocol, TypeVar

from dice_dojo.errors import InternalError
from dice_dojo.sandbox.limits import Budget, Limits

Reply_co = TypeVar("Reply_co", covariant=True)
Reply = TypeVar("Reply")


class Breach(StrEnum):
    """Why a worker was lost."""

    HUNG = auto()  # One step took too long.
    SLOW = auto()  # The steps together did.
    MEMORY = auto()
    FILES = auto()
    PROCESSES = auto()
    REPLY = auto()  # Its reply was too large.
    DIED = auto()

    @property
    def is_timeout(self) -> bool:
        return self in (Breach.HUNG, Breach.SLOW)


@dataclass
class StoppedError(Exception):
    """The worker is gone. `step` numbers the call or statement that it was on."""

    breach: Breach
    step: int = 0
    printed: str = ""


class AbandonedError(Exception):
    """Nobody waits for the answer any more, so there is no verdict."""


class Request(Protocol[Reply_co]):
    """A message to a worker. `inside/requests.py` says who answers each kind."""

    @property
    def steps(self) -> int:
        """How many calls or statements it holds."""

    def read(self, reply: dict[str, Any]) -> Reply_co:
        """Give the worker's plain reply its type. A student's code may have written it."""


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

    def note_sent(self, values: bytes) -> None:
        """A worker was sent this pickled list of inputs. Later ones may begin with it."""

    def start(self) -> Worker:
        """A new worker. There is one at a time, so this closes the one before."""
