"""A student's final mark, and how it is worked out from the judge's result."""

from dataclasses import dataclass, field, replace
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.adjustments import Adjustment
from dice_dojo.grading.judging import Judged
from dice_dojo.grading.policy import Policy, Task, days_late
from dice_dojo.grading.uploads import Student, Submitter
from dice_dojo.intake.answer import Answer
from dice_dojo.text import figure, plural

SETTLE = "To settle it, fill in `due` or `extra` (0 changes nothing) in adjustments.csv."
ONLY_LATE = (
    f"The download says that this is late, but not by how much, so nothing was taken off. {SETTLE}"
)
EARLIER_ATTEMPT = (
    "The latest attempt was marked, and is late. To mark an earlier one, write its name in the "
    "download under `file` in adjustments.csv. To keep this one, write 0 under `extra`."
)
NOTHING_TO_ADJUST = "There is no mark to adjust. Fill in `score`, without a stage."


@dataclass(frozen=True)
class CourseShare:
    """What a course adds to one student's mark, in points."""

    stages: dict[str, float] = field(default_factory=dict)  # Scores typed for single stages.
    points: float = 0  # Earned on its other questions.
    late_penalty: float = 0
    review: tuple[str, ...] = ()


@dataclass(frozen=True)
class MarkChange:
    """One change on the way from the judge's mark to the final one."""

    label: str
    change: float
    total: float


@dataclass(frozen=True)
class Mark:
    """`result` is the judge's own, in the run's points. `score` is the final mark."""

    submitter: Submitter
    answer: Answer
    result: Result
    score: float | None
    max_score: float
    stage_scores: dict[str, float] = field(default_factory=dict)
    steps: tuple[MarkChange, ...] = ()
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
        submitter, judged = self.submitter, self.result.record()
        stages = [stage | {"score": self.stage_scores[stage["id"]]} for stage in judged["stages"]]
        return {
            "student": submitter.id,
            "name": submitter.name,
            "late": submitter.late,
            "submitted": submitter.submitted,
            **judged,
            "score": self.score,
            "max_score": self.max_score,
            "review": list(self.review),
            "stages": stages,
            "judged": self.result.score,
            "steps": [{"label": step.label, "total": step.total} for step in self.steps],
            "days_late": self.days_late,
            "excused": self.excused,
            "group": submitter.group,
            "comment": self.comment,
        }


def standing(score: float | None, max_score: float, status: str, excused: bool) -> str:
    if excused:
        return "excused"
    if score is None:
        return status
    return f"{figure(score)} of {figure(max_score)}"


class RunningTotal:
    """A running mark that notes each change. It never goes below 0."""

    def __init__(self, total: float | None) -> None:
        self.total = total
        self.steps: list[MarkChange] = []

    def set(self, label: str, total: float) -> None:
        total = round(max(0, total), 6)
        self.steps.append(MarkChange(label, round(total - (self.total or 0), 6), total))
        self.total = total

    def add(self, label: str, change: float) -> None:
        if self.total is not None and change:
            self.set(label, self.total + change)


@dataclass(frozen=True)
class Scheme:
    """How a run turns results into marks. `max_score` includes a course's other questions."""

    task: Task
    policy: Policy
    weights: dict[str, float]
    max_score: float

    def mark(
        self, submitter: Submitter, judged: Judged, adjustment: Adjustment, share: CourseShare
    ) -> Mark:
        """`judged` is the student's own work, or their group's."""
        result = self._weighted(judged.judgement.result)
        handed = judged.student.submitter
        deadline = adjustment.due or self.policy.deadline
        days = days_late(handed, deadline) if deadline else None
        late = handed.late if days is None else days > 0
        by_hand = share.stages | adjustment.stages

        tally = self._stages(result, by_hand)
        tally.add("Questions marked by hand", share.points)
        if adjustment.score is not None:
            tally.set("Mark set by your instructor", adjustment.score)
        elif self.policy.late_penalty:
            self._take_penalty(tally, days or 0)
        elif adjustment.due is None or late:
            tally.add("The course's late penalty", -share.late_penalty)
        if extra := adjustment.extra:
            verb = "added" if extra > 0 else "taken off"
            tally.add(f"{figure(abs(extra))} {verb} by your instructor", extra)

        review = []
        if adjustment.score is None and not adjustment.excused:
            if tally.total is None and (adjustment.stages or adjustment.extra):
                review.append(NOTHING_TO_ADJUST)
            if not self._covers_failures(result, by_hand):
                review += [*result.review, judged.student.doubt]
            if adjustment.due is None and adjustment.extra is None:
                review += self._about_lateness(judged.student, days)
            review += share.review
        return Mark(
            submitter=replace(submitter, late=late, submitted=handed.submitted),
            answer=judged.student.answer,
            result=result,
            score=None if adjustment.excused else tally.total,
            max_score=self.max_score,
            stage_scores={stage.id: stage.score for stage in result.stages} | by_hand,
            steps=() if adjustment.excused else tuple(tally.steps),
            days_late=days or 0,
            excused=adjustment.excused,
            comment=adjustment.comment,
            review=tuple(filter(None, review)),
            listing=judged.judgement.listing,
        )

    def _about_lateness(self, student: Student, days: int | None) -> list[str]:
        doubts = []
        if self.policy.due and student.submitter.late and days is None:
            doubts.append(ONLY_LATE)
        if self.policy.late_penalty and days and student.has_earlier:
            doubts.append(EARLIER_ATTEMPT)
        if student.submitter.warning:
            doubts.append(f"{student.submitter.warning} {SETTLE}")
        return doubts

    def _weighted(self, result: Result) -> Result:
        stages = [replace(stage, max_score=self.weights[stage.id]) for stage in result.stages]
        return replace(result, stages=stages, max_score=round(sum(self.weights.values()), 6))

    def _stages(self, result: Result, by_hand: dict[str, float]) -> RunningTotal:
        tally = RunningTotal(result.score)
        for stage in result.stages:
            if stage.id in by_hand:
                given = f"{figure(by_hand[stage.id])} of {figure(stage.max_score)}"
                label = f"{self.task.titles[stage.id]} marked by hand, {given}"
                tally.add(label, by_hand[stage.id] - stage.score)
        if result.score is None and self._covers_failures(result, by_hand):
            tally.set("Every stage marked by hand", sum(by_hand.values()))
        return tally

    def _covers_failures(self, result: Result, by_hand: dict[str, float]) -> bool:
        """Whether a person has marked every stage that the judge did not pass."""
        passed = {stage.id for stage in result.stages if stage.passed}
        return bool(by_hand) and self.weights.keys() <= passed | by_hand.keys()

    def _take_penalty(self, tally: RunningTotal, days: int) -> None:
        percent = min(100, days * self.policy.late_penalty)
        label = f"{plural(days, 'day')} late, {figure(percent)}% off"
        tally.add(label, -(tally.total or 0) * percent / 100)
