"""The result record: what every door turns into its own output."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dice_dojo.kit.manifest import Stage

Outcome = Literal["passed", "failed", "error", "timeout"]
Status = Literal["graded", "unreadable", "missing", "ambiguous"]
FORMAT = 1
UNWRITTEN = "not written yet"


@dataclass(frozen=True)
class StageResult:
    """`gist` is the same for students who fail in the same way."""

    id: str
    outcome: Outcome
    max_score: float
    message: str = ""
    mistake: str | None = None
    gist: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def unwritten(self) -> bool:
        return self.gist == UNWRITTEN

    @property
    def score(self) -> float:
        return self.max_score if self.passed else 0

    def record(self) -> dict[str, Any]:
        keys = ("id", "outcome", "score", "max_score", "message", "mistake")
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class Result:
    """`review` says why an instructor should look before trusting the mark."""

    kata: str
    status: Status
    max_score: float
    stages: list[StageResult] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    protections: list[str] = field(default_factory=list)

    @classmethod
    def ungraded(cls, kata: str, stages: tuple[Stage, ...], status: Status, why: str) -> "Result":
        return cls(kata, status, points(stages), remarks=[why], review=[why])

    @property
    def score(self) -> float | None:
        return round(sum(s.score for s in self.stages), 6) if self.status == "graded" else None

    @property
    def first_unmet(self) -> StageResult | None:
        return next((stage for stage in self.stages if not stage.passed), None)

    @property
    def passed(self) -> bool:
        return self.status == "graded" and self.first_unmet is None

    def record(self) -> dict[str, Any]:
        keys = ("kata", "status", "score", "max_score", "remarks", "review", "protections")
        stages = [stage.record() for stage in self.stages]
        return {"format": FORMAT, **{key: getattr(self, key) for key in keys}, "stages": stages}


def points(stages: tuple[Stage, ...]) -> float:
    return round(sum(stage.points for stage in stages), 6)
