"""Keep time limits from inside Python, on a signal that the worker raises twenty times a second."""

import time
from collections.abc import Callable

from dice_dojo.sandbox.limits import Budget
from dice_dojo.sandbox.runner import Breach

Clock = Callable[[], float]  # The seconds that Python has spent computing.


class Stopwatch:
    """The time that one request has taken, read at each tick."""

    def __init__(self, budget: Budget, clock: Clock) -> None:
        self.budget, self.clock = budget, clock
        self.began = self.step_began = clock()
        self.step = 0

    def read(self, step: int) -> Breach | None:
        now, moved_on = self.clock(), step != self.step
        if moved_on:
            self.step, self.step_began = step, now
        if now - self.step_began >= self.budget.for_call(step):
            return Breach.HUNG
        if moved_on and now - self.began > self.budget.so_far(step):
            return Breach.SLOW
        return None


def sleep(seconds: float) -> None:
    """In place of Pyodide's `time.sleep`, during which no tick arrives."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
