"""The clock and the record of runs, which `dojo session` and `dojo room` share."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

COLOURS = ("green", "red", "amber")
LONGEST_TICK = 30  # A longer gap between two ticks is a sleeping laptop, not time worked.
SWAP_NOTICE_SECONDS = 10


@dataclass
class TurnClock:
    """Counts the seconds worked, in turns of equal length."""

    turn_seconds: float = 300
    turn: int = 0
    on_turn: float = 0
    elapsed: float = 0
    paused: bool = False

    def __post_init__(self) -> None:
        self._ticked = time.monotonic()

    def _since_tick(self) -> float:
        return 0 if self.paused else min(time.monotonic() - self._ticked, LONGEST_TICK)

    @property
    def remaining(self) -> float:
        return max(0, self.turn_seconds - self.on_turn - self._since_tick())

    @property
    def calls_swap(self) -> bool:
        return self.turn > 0 and self.on_turn < SWAP_NOTICE_SECONDS

    def tick(self) -> bool:
        """Bring the clock up to date. True if the turn has just ended."""
        seconds, self._ticked = self._since_tick(), time.monotonic()
        self.on_turn += seconds
        self.elapsed += seconds
        ended = self.on_turn >= self.turn_seconds
        if ended:
            self.next_turn()
        return ended

    def next_turn(self) -> None:
        self.turn, self.on_turn = self.turn + 1, 0


@dataclass(frozen=True)
class RunRecord:
    """What is kept of one check."""

    seconds: float  # When it was made, as the clock's `elapsed`.
    colour: str
    passed: list[str]  # The stages' ids.
    stage: str  # The id of the stage to work on. Empty when all pass.
    mistake: str  # The id of a known mistake, or empty.
    failure: str  # A few words, the same for all who fail in the same way. May be empty.
    message: str
    code: str
    tests: str


def longest_without_green(colours: Iterable[str]) -> int:
    stretches = groupby(colours, key=lambda colour: colour == "green")
    return max((len(list(runs)) for is_green, runs in stretches if not is_green), default=0)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
