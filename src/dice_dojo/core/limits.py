"""What a submission may use, and how it can break a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

MEGABYTE = 2**20
USUAL_SECONDS = 2.0
LOADING_FACTOR = 5  # A program's top level, as a whole, gets so many times the limit for a call.
LARGEST_CODE = 1 * MEGABYTE  # A .py file, or the code cells of a notebook together.
LARGEST_FOLDER = 8 * MEGABYTE  # The files that are copied into the sandbox, together.
MOST_FILES = 1_000


class Breach(StrEnum):
    """Why a worker was lost."""

    HUNG = auto()  # One call took too long.
    SLOW = auto()  # The calls together did.
    MEMORY = auto()
    FILES = auto()
    PROCESSES = auto()
    REPLY = auto()  # Its reply was too large.
    DIED = auto()

    @property
    def is_timeout(self) -> bool:
        return self in (Breach.HUNG, Breach.SLOW)


@dataclass(frozen=True)
class Budget:
    """The time for one request, in seconds.

    No call may take more than `stall`. The calls so far may take `stall` plus `pace` for each
    one finished.
    """

    stall: float
    pace: float

    def so_far(self, calls: int) -> float:
        return self.stall + self.pace * calls


@dataclass(frozen=True)
class Limits:
    seconds: float = USUAL_SECONDS
    memory_mb: int = 512
    output_bytes: int = 1000
    files_mb: int = 16
    processes: int = 8

    @property
    def scale(self) -> float:
        """Every allowance of time grows with the limit for one call."""
        return self.seconds / USUAL_SECONDS

    def budget(self, pace: float) -> Budget:
        """For a batch whose suite allows so many seconds a call."""
        return Budget(max(USUAL_SECONDS, pace) * self.scale, pace * self.scale)

    @property
    def for_loading(self) -> Budget:
        return Budget(self.seconds * LOADING_FACTOR, 0)


class Stopwatch:
    """The time that one request has taken, for a runner that has a clock and nothing else."""

    def __init__(self, budget: Budget, clock: Callable[[], float]) -> None:
        self.budget, self.clock = budget, clock
        self.began = self.call_began = clock()
        self.call = 0

    def read(self, call: int) -> Breach | None:
        """`call` is the number of the call in progress."""
        now, moved_on = self.clock(), call != self.call
        if moved_on:
            self.call, self.call_began = call, now
        if now - self.call_began >= self.budget.stall:
            return Breach.HUNG
        if moved_on and now - self.began > self.budget.so_far(call):
            return Breach.SLOW
        return None


def too_large(name: str, size: int, most: int) -> str:
    measure, limit = f"{size / MEGABYTE:,.1f} MB", f"{most // MEGABYTE} MB"
    if round(size / MEGABYTE, 1) * MEGABYTE <= most:  # It would read as within the limit.
        measure = f"just over {limit}"
    return (
        f"{name} is too large: {measure}, and the limit is {limit}. "
        "Remove the large outputs or data, and hand it in again."
    )
