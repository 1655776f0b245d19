"""Measure a worker from outside, and say when it has broken a limit."""

import contextlib
import sys
from collections import deque
from pathlib import Path

from dice_dojo.core.limits import MEGABYTE, Breach, Budget, Limits
from dice_dojo.core.process import TICK
from dice_dojo.core.scratch import is_full

LEAST_CHARGE = TICK / 20  # For waiting for a core, so that every request ends.
# Only Linux says whether a process sleeps. Elsewhere it is taken to when it has computed for
# less than this share of so many ticks: far less than it gets on the busiest machine.
SHOWS_SLEEP = sys.platform == "linux"
IDLE_SHARE, IDLE_TICKS = 0.02, 5


class Usage:
    """Read once a tick during one request.

    A worker is charged for the time it computes or sleeps. Time spent waiting for a free core is
    all but free, so a busy machine does not change a mark.
    """

    def __init__(
        self, pid: int, family: int, scratch: Path, limits: Limits, budget: Budget
    ) -> None:
        self.pid, self.family, self.scratch = pid, family, scratch
        self.limits, self.budget = limits, budget
        self.computed: deque[float] = deque(maxlen=IDLE_TICKS + 1)  # At each of the last ticks.
        self.total = self.on_call = 0.0
        self.call = self.ticks = 0

    def read(self, call: int) -> Breach | None:
        self.ticks += 1
        if self.ticks == 1:  # Most requests are over before a second tick, and cost no reading.
            return None
        import psutil

        try:
            worker = psutil.Process(self.pid)
            status = worker.status()
            everyone = {worker, *psutil.Process(self.family).children(recursive=True)}
        except psutil.Error:
            return Breach.DIED
        if status == psutil.STATUS_ZOMBIE:
            return Breach.DIED
        alive, memory, computed = 0, 0, 0.0
        for process in everyone:
            with contextlib.suppress(psutil.Error):
                resident = process.memory_info().rss
                if resident:
                    alive += 1
                memory += resident
                times = process.cpu_times()
                computed += times.user + times.system
        if alive - 1 > self.limits.processes:
            return Breach.PROCESSES
        if memory > self.limits.memory_mb * MEGABYTE:
            return Breach.MEMORY
        if is_full(self.scratch, self.limits):
            return Breach.FILES
        self.computed.append(computed)
        asleep = status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        if not SHOWS_SLEEP:
            asleep = self._has_idled()
        return self._charge(call, TICK if asleep else LEAST_CHARGE)

    def _has_idled(self) -> bool:
        lately = self.computed[-1] - self.computed[0]
        return len(self.computed) > IDLE_TICKS and lately < IDLE_SHARE * IDLE_TICKS * TICK

    def _charge(self, call: int, least: float) -> Breach | None:
        charge = 0.0
        if len(self.computed) > 1:
            charge = max(self.computed[-1] - self.computed[-2], least)
        self.total += charge
        self.on_call = self.on_call + charge if call == self.call else 0.0
        self.call = call
        if self.on_call >= self.budget.stall:
            return Breach.HUNG
        # The margin lets one endless call be told from many slow ones.
        if self.total > self.budget.so_far(call) + TICK and self.on_call < TICK / 2:
            return Breach.SLOW
        return None
