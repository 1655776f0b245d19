"""A student's final mark, which every output of a run shows."""

from dataclasses import dataclass, field
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.download.uploads import Sender
from dice_dojo.intake.answer import Answer
from dice_dojo.text import figure


@dataclass(frozen=True)
class CourseShare:
    """What a course adds to one student's mark, in points."""

    stages: dict[str, float] = field(default_factory=dict)  # Scores typed for single stages.
    points: float = 0  # Earned on its other questions.
    late_penalty: float = 0
    review: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """One change on the way from the judge's mark to the final one."""

    label: str
    change: float
    total: float


@dataclass(frozen=True)
class Mark:
    """`result` is the judge's own, in the run's points. `score` is the final mark."""

    sender: Sender
    answer: Answer
    result: Result
    score: float | None
    max_score: float
    stage_scores: dict[str, float] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    days_late: int = 0
    excused: bool = False
    comment: str = ""
    review: tuple[str, ...] = ()
    listing: str = ""

    @property
    def file(self) -> str:
        return self.result.file

    @property
    def standing(self) -> str:
        return standing(self.score, self.max_score, self.result.status, self.excused)

    def record(self) -> dict[str, Any]:
        sender, judged = self.sender, self.result.record()
        stages = [stage | {"score": self.stage_scores[stage["id"]]} for stage in judged["stages"]]
        return {
            "student": sender.id,
            "name": sender.name,
            "late": sender.late,
            "submitted": sender.submitted,
            **judged,
            "score": self.score,
            "max_score": self.max_score,
            "review": list(self.review),
            "stages": stages,
            "judged": self.result.score,
            "steps": [{"label": step.label, "total": step.total} for step in self.steps],
            "days_late": self.days_late,
            "excused": self.excused,
            "group": sender.group,
            "comment": self.comment,
        }


def standing(score: float | None, max_score: float, status: str, excused: bool) -> str:
    if excused:
        return "excused"
    if score is None:
        return status
    return f"{figure(score)} of {figure(max_score)}"
