"""A dojo session at one screen: whose turn it is, the clock, and the record of runs."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.history import (
    COLOURS,
    RunRecord,
    TurnClock,
    longest_without_green,
    minutes_and_seconds,
)
from dice_dojo.practice.run import Run
from dice_dojo.text import plural, printable


@dataclass
class Session(TurnClock):
    kata: str = ""
    names: list[str] = field(default_factory=list)
    ping_pong: bool = False
    tests: int = 0
    colours: list[str] = field(default_factory=list)
    cleared: dict[str, float] = field(default_factory=dict)  # Each stage's id, and when.
    breaks: int = 0
    hints: int = 0
    started: str = field(default_factory=lambda: f"{datetime.now():%Y%m%d-%H%M%S}")

    @classmethod
    def load(cls, path: Path) -> "Session | None":
        state = files.read_state(path, names=list, turn=int, colours=list, cleared=dict)
        try:
            return cls(**state) if state else None
        except TypeError:
            raise DojoError(f"{path} is damaged. Start again with --new.") from None

    def save(self, path: Path) -> None:
        files.write_state(path, asdict(self))

    def runs_folder(self, state: Path) -> Path:
        """It has a file for each run, and stays when the session has ended."""
        return state.with_name(f"runs-{self.kata}-{self.started}")

    def save_latest_run(self, run: Run, state: Path) -> None:
        path = self.runs_folder(state) / f"{len(self.colours):05}.json"
        files.write_state(path, asdict(run.record(self.elapsed)))

    def saved_runs(self, state: Path) -> list[RunRecord]:
        paths = sorted(self.runs_folder(state).glob("[0-9]*.json"))
        return [RunRecord(**files.read_state(path, code=str)) for path in paths]

    def end(self, kata: Kata, state: Path, summary_file: Path) -> str:
        """Write the summary, and forget the state, so that the session is not resumed."""
        summary = printable("\n".join(self.summary(kata)))
        files.write_with_backup(summary_file, summary + "\n")
        state.unlink(missing_ok=True)
        return summary

    def seat(self, offset: int) -> str:
        """0 is the pilot, 1 the co-pilot, 2 whoever is next."""
        return self.names[(self.turn + offset) % len(self.names)]

    def note(self, run: Run) -> bool:
        """Count a run. True if it ends the turn: in ping-pong, a new failing test does."""
        self.colours.append(run.colour)
        self.cleared |= {stage.id: self.elapsed for stage in run.change.cleared}
        if run.change.broke:
            self.breaks += 1
        ends_turn = self.ping_pong and run.own.count > self.tests and bool(run.own.failures)
        self.tests = run.own.count or self.tests
        if ends_turn:
            self.next_turn()
        return ends_turn

    def summary(self, kata: Kata) -> list[str]:
        counts = Counter(self.colours)
        runs = ", ".join(f"{counts[name]} {name}" for name in COLOURS)
        turns = plural(self.turn + 1, "turn")
        lines = [
            f"{kata.manifest.title}: {minutes_and_seconds(self.elapsed)} of coding in {turns}.",
            f"{plural(len(self.colours), 'run')}: {runs}.",
            f"Longest stretch without green: {plural(longest_without_green(self.colours), 'run')}.",
            f"Runs with an earlier stage broken: {self.breaks}. Hints: {self.hints}. "
            f"Tests of your own: {self.tests}.",
            "",
        ]
        previous = 0.0
        for stage in kata.stages:
            if (at := self.cleared.get(stage.id)) is not None:
                when, took = minutes_and_seconds(at), minutes_and_seconds(at - previous)
                lines.append(f"{stage.title}: passed at {when}, after {took}")
                previous = at
        if not self.cleared:
            lines.append("No new stage was passed.")
        return [
            *lines,
            "",
            "For the retrospective: what surprised you? Where was the step too large?",
            "What will you do differently next time?",
        ]
