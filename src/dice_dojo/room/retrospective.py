"""One page about a finished room or session: the stages' times, the mistakes, and a replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.history import COLOURS, RunRecord, minutes_and_seconds
from dice_dojo.room.board import Failure, replay_step, stage_title
from dice_dojo.room.pages import render
from dice_dojo.room.state import Room

FILENAME = "retrospective.html"
MOST_FAILURES = 8


@dataclass(frozen=True)
class History:
    """All of one pair's runs."""

    names: str
    joined: float
    runs: list[RunRecord]

    def seconds_by_stage(self) -> dict[str, float]:
        """The time from one run to the next goes to the stage that the first left to do."""
        first = self.runs[0]
        stage = first.passed[-1] if first.colour == "green" and first.passed else first.stage
        seconds: dict[str, float] = defaultdict(float)
        since = self.joined
        for run in self.runs:
            seconds[stage] += run.seconds - since
            stage, since = run.stage, run.seconds
        return seconds


@dataclass
class StageFacts:
    stage: Stage
    passed: int = 0  # Pairs.
    ended_here: int = 0
    seconds: list[float] = field(default_factory=list)  # For each pair that worked on it.

    @property
    def median(self) -> float:
        return median(self.seconds or [0])


class Retrospective:
    """It takes one pair at a time, so that a large room's code is never all in memory."""

    def __init__(self, kata: Kata) -> None:
        self.kata = kata
        self.stages = [StageFacts(stage) for stage in kata.stages]
        self.colours: Counter[str] = Counter()
        self.failing_runs: Counter[Failure] = Counter()
        self.failing_pairs: Counter[Failure] = Counter()
        self.replays: list[dict[str, Any]] = []
        self.lines: dict[str, int] = {}  # Runs differ little, so the page has each line once.

    def add(self, history: History) -> None:
        runs, seconds = history.runs, history.seconds_by_stage()
        for facts in self.stages:
            facts.passed += any(facts.stage.id in run.passed for run in runs)
            facts.ended_here += runs[-1].stage == facts.stage.id
            if facts.stage.id in seconds:
                facts.seconds.append(seconds[facts.stage.id])
        self.colours.update(run.colour for run in runs)
        # A run that wins a stage mostly fails the next one only because it is not begun.
        attempts = [run for run in runs if run.colour != "green" or run.mistake]
        failures = [failure for run in attempts if (failure := Failure.of(self.kata, run))]
        self.failing_runs.update(failures)
        self.failing_pairs.update(set(failures))
        self.replays.append({"names": history.names, "runs": [self._packed(run) for run in runs]})

    def _packed(self, run: RunRecord) -> dict[str, Any]:
        step = replay_step(self.kata, run)
        for key in ("code", "tests", "message"):
            lines = step[key].split("\n")
            step[key] = [self.lines.setdefault(line, len(self.lines)) for line in lines]
        return step

    def commonest_failures(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = [
            {
                "text": failure.text,
                "stage": stage_title(self.kata, failure.stage),
                "pairs": self.failing_pairs[failure],
                "runs": runs,
            }
            for failure, runs in self.failing_runs.most_common()
        ]
        return sorted(rows, key=lambda row: row["pairs"], reverse=True)[:MOST_FAILURES]


def retrospective_page(kata: Kata, histories: Iterable[History], seconds: float) -> str:
    found = Retrospective(kata)
    for history in histories:
        if history.runs:
            found.add(history)
    stages = [facts for facts in found.stages if not facts.stage.extension or facts.seconds]
    return render(
        "retrospective.html",
        kata=kata,
        length=minutes_and_seconds(seconds),
        pairs=len(found.replays),
        colours={colour: found.colours[colour] for colour in COLOURS},
        stages=stages,
        longest_median=max(facts.median for facts in stages) or 1,
        failures=found.commonest_failures(),
        replays={"pairs": found.replays, "lines": list(found.lines)},
        clock=minutes_and_seconds,
    )


def room_retrospective(room: Room) -> str:
    pairs = sorted(room.pairs, key=lambda pair: pair.names.casefold())
    histories = (History(p.names, p.joined, list(room.database.runs(p.number))) for p in pairs)
    return retrospective_page(room.kata, histories, room.clock.elapsed)
