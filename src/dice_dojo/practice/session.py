"""A dojo session: whose turn it is, the clock, and the record of runs."""

import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import StageResult
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.checker import Run
from dice_dojo.text import plural, printable

LONGEST_STEP = 30  # A longer gap between two ticks is a sleeping laptop, not time worked.


@dataclass
class Session:
    kata: str
    names: list[str] = field(default_factory=list)
    turn_seconds: float = 300
    ping_pong: bool = False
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

    def end(self, kata: Kata, state: Path, summary_file: Path) -> str:
        """Write the summary, and forget the state, so that the session is not resumed."""
        summary = printable("\n".join(self.summary(kata)))
        files.write_with_backup(summary_file, summary + "\n")
        state.unlink(missing_ok=True)
        return summary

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
        self.cleared |= {stage.id: self.elapsed for stage in run.step.cleared}
        if run.step.broke:
            self.breaks += 1
        served = self.ping_pong and run.own.count > self.tests and bool(run.own.failures)
        self.tests = run.own.count or self.tests
        if served:
            self.rotate()
        return served

    def summary(self, kata: Kata) -> list[str]:
        counts = Counter(self.colours)
        runs = ", ".join(f"{counts[name]} {name}" for name in ("green", "red", "amber"))
        stretches = groupby(self.colours, key=lambda name: name == "green")
        longest = max((len(list(names)) for green, names in stretches if not green), default=0)
        turns = plural(self.turn + 1, "turn")
        lines = [
            f"{kata.manifest.title}: {clock(self.elapsed)} of coding in {turns}.",
            f"{plural(len(self.colours), 'run')}: {runs}.",
            f"Longest stretch without green: {plural(longest, 'run')}.",
            f"Runs with an earlier stage broken: {self.breaks}. Hints: {self.hints}. "
            f"Tests of your own: {self.tests}.",
            "",
        ]
        previous = 0.0
        for stage in kata.stages:
            if (at := self.cleared.get(stage.id)) is not None:
                lines.append(f"{stage.title}: passed at {clock(at)}, after {clock(at - previous)}")
                previous = at
        if not self.cleared:
            lines.append("No new stage was passed.")
        return [
            *lines,
            "",
            "For the retrospective: what surprised you? Where was the step too large?",
            "What will you do differently next time?",
        ]


def colour(run: Run) -> str:
    """Green: nothing is broken, and either a stage was won or the room's own tests pass. The
    starter test alone does not count as those."""
    if has_error(run):
        return "amber"
    if run.own.failures or run.own.disputed or run.own.weak or run.step.broke:
        return "red"
    if run.step.stage is None or run.step.cleared or run.own.count > 1:
        return "green"
    return "red"


def has_error(run: Run) -> bool:
    """Whether code did not parse, raised or hung: in a stage, at the top level or in a test."""
    result, unmet = run.result, run.result.first_unmet
    if result.status != "graded" or result.top_level_failed:
        return True
    if unmet and unmet.outcome in ("error", "timeout") and not is_still_to_write(unmet):
        return True
    return any(problem.kind == "error" for problem in [*run.own.failures, *run.own.disputed])


def is_still_to_write(stage: StageResult) -> bool:
    return stage.unwritten or (stage.failure is not None and stage.failure.kind == "missing")


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
