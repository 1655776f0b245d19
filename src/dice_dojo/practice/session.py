"""A dojo session: whose turn it is, the clock, and the record of runs."""

import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.watch import Run
from dice_dojo.text import plural

LONGEST_STEP = 30  # A longer gap between two ticks is a sleeping laptop, not time worked.


@dataclass
class Session:
    kata: str
    names: list[str]
    turn_seconds: float
    ping_pong: bool
    turn: int = 0
    on_turn: float = 0
    elapsed: float = 0
    paused: bool = False
    tests: int = 0
    colours: list[str] = field(default_factory=list)
    cleared: dict[str, float] = field(default_factory=dict)  # Each stage's id, and when.
    breaks: int = 0
    hints: int = 0

    def __post_init__(self) -> None:
        self._ticked = time.monotonic()

    @classmethod
    def load(cls, path: Path) -> "Session | None":
        state = files.read_state(path, names=list, turn=int, colours=list, cleared=dict)
        try:
            return cls(**state) if state else None
        except TypeError:
            raise DojoError(f"{path} is damaged. Start again with --new.") from None

    def save(self, path: Path) -> None:
        files.write_state(path, asdict(self))

    def seat(self, offset: int) -> str:
        """0 is the pilot, 1 the co-pilot, 2 whoever is next."""
        return self.names[(self.turn + offset) % len(self.names)]

    def _unticked(self) -> float:
        return 0 if self.paused else min(time.monotonic() - self._ticked, LONGEST_STEP)

    @property
    def remaining(self) -> float:
        return max(0, self.turn_seconds - self.on_turn - self._unticked())

    def tick(self) -> bool:
        """Bring the clock up to date. True if the turn has just ended."""
        step, self._ticked = self._unticked(), time.monotonic()
        self.on_turn += step
        self.elapsed += step
        if ended := self.on_turn >= self.turn_seconds:
            self.rotate()
        return ended

    def rotate(self) -> None:
        self.turn, self.on_turn = self.turn + 1, 0

    def note(self, run: Run) -> bool:
        """Record a run. True if it ends the turn: in ping-pong, a new failing test does."""
        self.colours.append(colour(run))
        self.cleared |= {stage.id: self.elapsed for stage in run.cleared}
        self.breaks += run.broke
        served = self.ping_pong and run.own.count > self.tests and bool(run.own.failures)
        self.tests = run.own.count or self.tests
        if served:
            self.rotate()
        return served

    def summary(self, kata: Kata) -> list[str]:
        counts = Counter(self.colours)
        runs = ", ".join(f"{counts[name]} {name}" for name in ("green", "red", "amber"))
        stretches = "".join("g" if name == "green" else "x" for name in self.colours).split("g")
        turns = plural(self.turn + 1, "turn")
        lines = [
            f"{kata.manifest.title}: {clock(self.elapsed)} of coding in {turns}.",
            f"{plural(len(self.colours), 'run')}: {runs}.",
            f"Longest stretch without green: {plural(max(map(len, stretches)), 'run')}.",
            f"Runs with an earlier stage broken: {self.breaks}. Hints: {self.hints}. "
            f"Tests of your own: {self.tests}.",
            "",
        ]
        previous = 0.0
        for stage in kata.stages:
            if (at := self.cleared.get(stage.id)) is not None:
                lines.append(f"{stage.title}: passed at {clock(at)}, after {clock(at - previous)}")
                previous = at
        return [
            *lines,
            *([] if self.cleared else ["No new stage was passed."]),
            "",
            "For the retrospective: what surprised you? Where was the step too large?",
            "What will you do differently next time?",
        ]


def colour(run: Run) -> str:
    """Amber: the code did not run. Green: nothing is broken, and either a stage was won or the
    room's own tests pass. The starter test alone does not count as those."""
    unmet = run.result.first_unmet
    crashed = unmet and unmet.outcome in ("error", "timeout") and not unmet.unwritten
    if run.result.status != "graded" or (crashed and not run.cleared):
        return "amber"
    if run.own.failures or run.broke:
        return "red"
    return "green" if unmet is None or run.cleared or run.own.count > 1 else "red"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
