"""What holds for the whole class: the kata, the stages' points, the deadline and its penalty."""

import math
import re
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from pathlib import Path

from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result
from dice_dojo.grading.sheet import normalized, number
from dice_dojo.grading.times import UnclearTimeError, format_time, in_zone, read_time
from dice_dojo.grading.uploads import Submitter
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.student_tests.wrong_programs import WrongProgram
from dice_dojo.text import figure

TESTS = "tests"  # The name of the part for the student's own tests.


@dataclass(frozen=True)
class Task:
    """`secrets` are folders that no submission may read. With `wrong_programs`, each student's
    own tests are tried on those."""

    kata: Kata
    stages: tuple[Stage, ...]
    limits: Limits
    secrets: tuple[Path, ...] = ()
    wrong_programs: tuple[WrongProgram, ...] = ()

    @property
    def titles(self) -> dict[str, str]:
        return {stage.id: stage.title for stage in self.stages}

    def unmarked(self, reason: str) -> Result:
        return Result.ungraded(self.kata.name, self.stages, "unreadable", reason)


@dataclass(frozen=True)
class Policy:
    """It is stored as it stands, so `due` is text. `late_penalty` is a percentage."""

    due: str = ""
    late_penalty: float = 0
    points: dict[str, float] = field(default_factory=dict)
    by_hand: dict[str, float] = field(default_factory=dict)
    tests: float = 0  # The points for the student's own tests.

    @property
    def deadline(self) -> datetime | None:
        return read_time(self.due) if self.due else None

    def weights(self, task: Task) -> dict[str, float]:
        return {stage.id: self.points.get(stage.id, stage.points) for stage in task.stages}

    def parts(self, task: Task) -> dict[str, float]:
        """The parts that are marked by hand, with their points."""
        parts = task.kata.manifest.by_hand | self.by_hand
        return {name: points for name, points in parts.items() if points}

    def describe(self, task: Task) -> str:
        parts = [f"due {self.due}" if self.due else "no deadline"]
        if self.late_penalty:
            parts.append(f"{figure(self.late_penalty)}% of the mark off for each day begun")
        elif self.due:
            parts.append("no late penalty")
        if task.stages != task.kata.core:
            parts.append(f"stages through {task.stages[-1].id}")
        if self.points:
            listed = (f"{stage}={figure(points)}" for stage, points in self.weights(task).items())
            parts.append(f"points {', '.join(listed)}")
        if self.tests:
            parts.append(f"{figure(self.tests)} for the student's tests")
        if by_hand := self.parts(task):
            listed = (f"{name}={figure(points)}" for name, points in by_hand.items())
            parts.append(f"by hand {', '.join(listed)}")
        return f"Policy: {'; '.join(parts)}."


@dataclass(frozen=True)
class PolicyFlags:
    """As typed. What is not given stays as the output folder remembers it."""

    due: str | None = None
    late_penalty: str | None = None
    points: tuple[str, ...] = ()
    by_hand: tuple[str, ...] = ()
    tests: str | None = None

    def applied_to(self, policy: Policy, task: Task) -> Policy:
        if self.due is not None and self.due.strip().lower() in ("", "none"):
            policy = replace(policy, due="", late_penalty=0)
        elif self.due is not None:
            policy = replace(policy, due=read_deadline(self.due))
        if self.late_penalty is not None:
            policy = replace(policy, late_penalty=read_percentage(self.late_penalty))
        if policy.late_penalty and not policy.due:
            raise DojoError("--late-penalty needs a deadline. Give that with --due TIME.")
        points = dict(read_points(text, task) for text in self.points)
        parts = dict(read_part(text, task) for text in self.by_hand)
        policy = replace(policy, points=policy.points | points, by_hand=policy.by_hand | parts)
        if self.tests is not None:
            policy = replace(policy, tests=read_test_points(self.tests))
        if policy.tests and TESTS in policy.parts(task):
            raise DojoError(
                f"--tests adds a part called {TESTS}, and a part marked by hand has that name. "
                f"Leave one out, with --by-hand {TESTS}=0 or --tests 0"
            )
        if policy.tests and any(stage.id == TESTS for stage in task.stages):
            raise DojoError(f"--tests adds a part called {TESTS}. Give that stage another id.")
        if not any(policy.weights(task).values()):
            raise DojoError("No stage is worth any points. Give one some with --points STAGE=N.")
        return policy


def read_deadline(text: str) -> str:
    try:
        due = read_time(text)
    except UnclearTimeError as error:
        raise DojoError(
            f"--due '{text}' {error}. Write it as in: --due \"2026-09-24 23:59 Europe/Berlin\""
        ) from None
    return format_time(in_zone(due, due.tzinfo))


def read_percentage(text: str) -> float:
    percent = number(text.removesuffix("%"), small=True)
    if percent is None or not 0 <= percent <= 100:
        raise DojoError(f"--late-penalty '{text}' is not a percentage. Give one from 0 to 100.")
    return percent


def read_points(text: str, task: Task) -> tuple[str, float]:
    name, _, amount = text.partition("=")
    points = number(amount)
    if points is None or points < 0:
        sample = f"{task.stages[-1].id}=2"
        raise DojoError(f"--points '{text}' gives no points. Write it as in: --points {sample}")
    stage = task.kata.stage(name)
    if stage not in task.stages:
        raise DojoError(f"--points names {stage.id}, which is not graded. Add --extensions.")
    return stage.id, points


def read_test_points(text: str) -> float:
    points = number(text)
    if points is None or points < 0:
        raise DojoError(f"--tests '{text}' gives no points. Write it as in: --tests 2")
    return points


def read_part(text: str, task: Task) -> tuple[str, float]:
    name, _, amount = text.partition("=")
    name, points = "_".join(name.lower().split()), number(amount)
    if points is None or points < 0 or not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise DojoError(f"--by-hand '{text}' is unclear. Write it as in: --by-hand style=2")
    if any(normalized(name) in map(normalized, [s.id, s.title]) for s in task.kata.stages):
        raise DojoError(f"--by-hand names {name}, which is a stage. Give the part another name.")
    return name, points


def days_late(submitter: Submitter, deadline: datetime) -> int | None:
    """The days begun since the deadline, on its zone's clock. None if the time is not known."""
    try:
        submitted = in_zone(read_time(f"{submitter.submitted} {submitter.zone}"), deadline.tzinfo)
    except UnclearTimeError:
        return None
    if deadline.time() == time(23, 59):
        deadline = deadline.replace(second=59)  # People mean the end of the day.
    return max(0, math.ceil((submitted - deadline) / timedelta(days=1)))
