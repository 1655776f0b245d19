"""A student's final mark, and how it is worked out from the judge's result."""

from dataclasses import dataclass, field, replace
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.adjustments import Adjustment
from dice_dojo.grading.doubts import FIXES, Doubt, Kind, by_kind
from dice_dojo.grading.judging import Judged
from dice_dojo.grading.policy import Policy, Task, days_late
from dice_dojo.grading.times import in_zone, read_time
from dice_dojo.grading.uploads import Student, Submitter
from dice_dojo.intake.answer import Answer
from dice_dojo.text import figure, plural

ONLY_LATE = "The download says that this is late, but not by how much, so nothing was taken off."
NO_TIME = "The time of this submission cannot be read, so nothing was taken off."
NO_OWN_DEADLINE = "The platform may give this student another deadline, which cannot be read."
EARLIER_DEADLINE = (
    "The platform gives this student an earlier deadline than --due, and it was used."
)
EXTENDED = "The platform has granted an extension, and does not say until when."
EARLIER_ATTEMPT = (
    "The latest attempt was marked, and is late. To mark an earlier one, write its name in the "
    "download under `file`."
)
DRAFT = "The platform shows this as a draft, which the student has not submitted."
NOTHING_TO_ADJUST = "There is no mark to adjust."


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
    doubts: tuple[Doubt, ...] = ()
    listing: str = ""
    is_adjusted: bool = False  # Whether a row or the late penalty has a say in it.

    @property
    def review(self) -> tuple[str, ...]:
        """The doubts of each kind, and how to settle them."""
        kinds = by_kind(self.doubts).items()
        return tuple(" ".join([*texts, FIXES[kind]]) for kind, texts in kinds)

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
        days = self._days_late(handed, adjustment)
        late = handed.late if days is None else days > 0
        by_hand = share.stages | adjustment.stages

        tally = self._stages(result, by_hand)
        tally.add("Questions marked by hand", share.points)
        if adjustment.score is not None:
            tally.set("Mark set by your instructor", adjustment.score)
        elif self.policy.late_penalty:
            self._take_penalty(tally, days or 0)
        elif late or not adjustment.settles_lateness:
            tally.add("The course's late penalty", -share.late_penalty)
        if extra := adjustment.extra:
            verb = "added" if extra > 0 else "taken off"
            tally.add(f"{figure(abs(extra))} {verb} by your instructor", extra)

        doubts = []
        if adjustment.score is None and not adjustment.excused:
            if tally.total is None and (adjustment.stages or adjustment.extra):
                doubts.append(Doubt("no mark", NOTHING_TO_ADJUST))
            if not self._covers_failures(result, by_hand):
                doubts += doubts_of(result)
            if not adjustment.settles_lateness:
                doubts += [
                    Doubt("late", text) for text in self._about_lateness(judged.student, days)
                ]
            others = [judged.student.doubt, DRAFT if handed.draft else "", *share.review]
            doubts += [Doubt("other", text) for text in others if text]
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
            doubts=tuple(doubts),
            is_adjusted=adjustment != Adjustment() or bool(days and self.policy.late_penalty),
            listing=judged.judgement.listing,
        )

    def _days_late(self, handed: Submitter, adjustment: Adjustment) -> int | None:
        if adjustment.days_late is not None:
            return adjustment.days_late
        deadline = adjustment.due or self.policy.deadline
        if deadline and handed.due and not adjustment.due:
            deadline = in_zone(read_time(handed.due), deadline.tzinfo)
        return days_late(handed, deadline) if deadline else None

    def _about_lateness(self, student: Student, days: int | None) -> list[str]:
        handed, deadline = student.submitter, self.policy.deadline
        if deadline is None:
            return []
        doubts = [EXTENDED] if handed.extended and days != 0 else []
        if days is None and handed.late:
            doubts.append(ONLY_LATE)
        elif days is None and handed.timed:
            doubts.append(NO_TIME)
        elif days and handed.due == "":
            doubts.append(NO_OWN_DEADLINE)
        elif days and days > (days_late(handed, deadline) or 0):
            doubts.append(EARLIER_DEADLINE)
        if days and self.policy.late_penalty and student.has_earlier:
            doubts.append(EARLIER_ATTEMPT)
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
        """Whether a stage was lost, and a person has marked every such stage."""
        passed = {stage.id for stage in result.stages if stage.passed}
        lost = self.weights.keys() - passed
        return bool(lost) and lost <= by_hand.keys()

    def _take_penalty(self, tally: RunningTotal, days: int) -> None:
        percent = min(100, days * self.policy.late_penalty)
        label = f"{plural(days, 'day')} late, {figure(percent)}% off"
        tally.add(label, -(tally.total or 0) * percent / 100)


def doubts_of(result: Result) -> list[Doubt]:
    """The judge's own."""
    kind: Kind = "no mark"
    if result.status == "ambiguous":
        kind = "ambiguous"
    elif result.status == "graded":
        kind = "other" if result.passed else "stage"
    return [Doubt(kind, text) for text in result.review]
