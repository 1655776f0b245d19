"""A student's final mark, and how it is worked out from the judge's result."""

from dataclasses import dataclass, field, replace
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.adjustments import Adjustment, RowRules, RubricItem
from dice_dojo.grading.doubts import FIXES, Doubt, Kind, by_kind
from dice_dojo.grading.judging import Judged
from dice_dojo.grading.listing import LineComment, Listing
from dice_dojo.grading.policy import TESTS, Policy, Task, days_late
from dice_dojo.grading.times import in_zone, read_time
from dice_dojo.grading.uploads import Student, Submitter
from dice_dojo.intake.answer import Answer
from dice_dojo.student_tests.scoring import Catches
from dice_dojo.text import figure, plural, title_of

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

    stages: dict[str, float] = field(default_factory=dict)  # Scores typed for stages and parts.
    points: float = 0  # From extra credit, and from the assignment's other notebooks.
    late_penalty: float = 0
    automatic: dict[str, float] = field(default_factory=dict)  # For parts, as 0 for no answer.
    answers: dict[str, str] = field(default_factory=dict)  # What the student wrote for each part.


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
    stage_scores: dict[str, float] = field(default_factory=dict)  # Of the parts too.
    steps: tuple[MarkChange, ...] = ()
    days_late: int = 0
    excused: bool = False
    comment: str = ""
    doubts: tuple[Doubt, ...] = ()
    listing: Listing = field(default_factory=Listing)
    by_hand: dict[str, float] = field(default_factory=dict)  # The scores that people gave.
    awaited: tuple[str, ...] = ()  # The parts that nobody has marked yet.
    so_far: float | None = None  # The mark without those.
    is_disputed: bool = False
    items: tuple[RubricItem, ...] = ()
    line_comments: tuple[LineComment, ...] = ()
    group_comment: str = ""  # The part of `comment` that a whole group may read.
    mend: str = ""
    is_adjusted: bool = False  # Whether a row or the late penalty has a say in it.
    tests: Catches | None = None
    tests_max_score: float = 0

    @property
    def review(self) -> tuple[str, ...]:
        """The doubts of each kind, and how to settle them."""
        kinds = by_kind(self.doubts).items()
        return tuple(" ".join([*texts, FIXES[kind]]) for kind, texts in kinds)

    @property
    def file(self) -> str:
        return self.result.file

    @property
    def is_pending(self) -> bool:
        """Whether the markers have yet to finish it, so that nothing may go to the student."""
        return self.is_disputed or bool(self.awaited)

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
            "by_hand": self.by_hand,
            "awaited": list(self.awaited),
            "tests": self._tests_record(),
        }

    def _tests_record(self) -> dict[str, Any] | None:
        if not self.tests_max_score:
            return None
        return {
            "score": self.stage_scores.get(TESTS),
            "max_score": self.tests_max_score,
            "caught": self.tests and self.tests.caught,
            "wrong_programs": self.tests and self.tests.total,
            "feedback": self.tests.feedback if self.tests else [],
        }


def standing(score: float | None, max_score: float, status: str, excused: bool) -> str:
    if excused:
        return "excused"
    if score is None:
        return "no mark yet" if status == "graded" else status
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
    """How a run turns results into marks. `parts` count in `max_score`. They are marked by hand,
    apart from the one for the student's tests."""

    task: Task
    policy: Policy
    weights: dict[str, float]
    max_score: float
    parts: dict[str, float] = field(default_factory=dict)

    @property
    def row_rules(self) -> RowRules:
        return RowRules(self.task, self.weights | self.parts, self.max_score, self.policy.deadline)

    @property
    def titles(self) -> dict[str, str]:
        """Of the stages and the parts."""
        return self.task.titles | {part: title_of(part) for part in self.parts}

    def mark(
        self, submitter: Submitter, judged: Judged, adjustment: Adjustment, share: CourseShare
    ) -> Mark:
        """`judged` is the student's own work, or their group's."""
        result, student = self._weighted(judged.judgement.result), judged.student
        days = self._days_late(student.submitter, adjustment)
        late = student.submitter.late if days is None else days > 0
        by_hand = share.automatic | share.stages | adjustment.stages

        tests = judged.judgement.tests if self.policy.tests else None
        given = ({TESTS: tests.share_of(self.policy.tests)} if tests else {}) | by_hand

        tally = self._stages_and_parts(result, given)
        tally.add("Other points in the course", share.points)
        if student.mend:
            tally.add("Taken off for the correction", -(adjustment.deduction or 0))
        if adjustment.score is not None:
            tally.set("Mark set by your instructor", adjustment.score)
        elif self.policy.late_penalty:
            self._take_penalty(tally, days or 0)
        elif late or not adjustment.settles_lateness:
            tally.add("The course's late penalty", -share.late_penalty)
        if extra := adjustment.extra:
            verb = "added" if extra > 0 else "taken off"
            tally.add(f"{figure(abs(extra))} {verb} by your instructor", extra)

        conflicts = [] if adjustment.excused else self._conflicts(adjustment, share)
        doubts = [Doubt("conflict", text) for text in conflicts]
        awaited: tuple[str, ...] = ()
        if adjustment.score is None and not adjustment.excused:
            if tally.total is not None:
                awaited = tuple(part for part in self.parts if part not in given)
            elif adjustment.stages or adjustment.extra:
                doubts.append(Doubt("no mark", NOTHING_TO_ADJUST))
            if not self._covers_failures(result, by_hand):
                doubts += doubts_of(result)
            if tests and TESTS not in by_hand:
                doubts += [Doubt("tests", text) for text in tests.review]
            if not adjustment.settles_lateness:
                doubts += [Doubt("late", text) for text in self._about_lateness(student, days)]
            others = [student.doubt, DRAFT if student.submitter.draft else ""]
            doubts += [Doubt("other", text) for text in others if text]
        so_far = None if adjustment.excused or conflicts else tally.total
        return Mark(
            submitter=replace(submitter, late=late, submitted=student.submitter.submitted),
            answer=student.answer,
            result=result,
            score=None if awaited else so_far,
            max_score=self.max_score,
            stage_scores={stage.id: stage.score for stage in result.stages} | given,
            steps=() if awaited or so_far is None else tuple(tally.steps),
            days_late=days or 0,
            excused=adjustment.excused,
            comment=adjustment.comment,
            doubts=tuple(doubts),
            listing=judged.judgement.listing,
            by_hand=by_hand,
            awaited=awaited,
            so_far=so_far,
            is_disputed=bool(conflicts),
            items=adjustment.items,
            mend=student.mend,
            is_adjusted=bool(adjustment.rows or (days and self.policy.late_penalty)),
            tests=tests,
            tests_max_score=self.policy.tests,
        )

    def _conflicts(self, adjustment: Adjustment, share: CourseShare) -> list[str]:
        conflicts = list(adjustment.conflicts)
        for part in self.parts.keys() & share.stages.keys() & adjustment.stages.keys():
            ours, theirs = figure(adjustment.stages[part]), figure(share.stages[part])
            if ours != theirs:
                conflicts.append(
                    f"The markers disagree on {part}: {ours}, and {theirs} in Formgrader."
                )
        return conflicts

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

    def _stages_and_parts(self, result: Result, by_hand: dict[str, float]) -> RunningTotal:
        tally = RunningTotal(result.score)
        for stage in result.stages:
            if stage.id in by_hand:
                given = f"{figure(by_hand[stage.id])} of {figure(stage.max_score)}"
                label = f"{self.task.titles[stage.id]} marked by hand, {given}"
                tally.add(label, by_hand[stage.id] - stage.score)
        if result.score is None and self._covers_failures(result, by_hand):
            tally.set("Every stage marked by hand", sum(by_hand[stage] for stage in self.weights))
        for part, points in self.parts.items():
            if part in by_hand and tally.total is not None:
                given = f"{figure(by_hand[part])} of {figure(points)}"
                tally.set(f"{title_of(part)}, {given}", tally.total + by_hand[part])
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


def signed(points: float) -> str:
    return f"+{figure(points)}" if points > 0 else figure(points)
