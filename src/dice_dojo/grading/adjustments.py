"""What the instructor has decided about single students, and the cells that say so."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.grading.policy import Task
from dice_dojo.grading.sheet import normalized, number
from dice_dojo.grading.times import UnclearTimeError, format_time, in_zone, read_time
from dice_dojo.text import figure

# A spreadsheet writes its own language's word for a ticked box.
YES = {
    *("yes", "y", "x", "1", "true", "ex", "excused"),
    *("ja", "wahr", "oui", "vrai", "sí", "verdadero"),
}
NO = {"", "no", "n", "0", "false", "nein", "falsch", "non", "faux", "falso"}
GIVEN_ONCE = ("score", "file", "due", "group", "days_late")


class CellError(Exception):
    """A cell cannot be used. Its text gives the cause and the fix."""


@dataclass(frozen=True)
class Decision:
    """One row. A blank cell is None or empty."""

    stage: str = ""
    score: float | None = None
    extra: float | None = None
    file: str = ""
    due: datetime | None = None
    excused: bool = False
    group: str = ""
    comment: str = ""
    days_late: int | None = None
    seen: str = ""

    @property
    def is_about_the_work(self) -> bool:
        """Whether it was made after a look at the files, and may not fit new ones."""
        return self.score is not None or bool(self.extra or self.file)

    def in_words(self) -> list[str]:
        """Each cell that is filled in, as in "full_house score 0.5"."""
        words = []
        for title, value in vars(self).items():
            if isinstance(value, bool):
                value = "yes" if value else ""
            elif isinstance(value, float):
                value = figure(value)
            elif isinstance(value, datetime):
                value = f"{value:%Y-%m-%d %H:%M}"
            if title != "stage" and value not in (None, ""):
                words.append(f"{self.stage} {title} {value}".strip())
        return words


@dataclass(frozen=True)
class Adjustment:
    """All of one student's rows together."""

    score: float | None = None
    stages: dict[str, float] = field(default_factory=dict)
    extra: float | None = None
    file: str = ""
    due: datetime | None = None
    excused: bool = False
    group: str = ""
    comment: str = ""
    days_late: int | None = None
    rows: tuple[Decision, ...] = field(default=(), compare=False)

    @property
    def seen(self) -> list[str]:
        return [row.seen for row in self.rows if row.seen]

    @property
    def settles_lateness(self) -> bool:
        return self.due is not None or self.days_late is not None

    def with_row(self, row: Decision) -> "Adjustment":
        """Extras add up and comments are joined. Any other cell may have only one value."""
        once: dict[str, Any] = {name: getattr(row, name) for name in GIVEN_ONCE}
        stages = self.stages
        if row.stage and row.score is not None:
            if stages.get(row.stage, row.score) != row.score:
                raise CellError(f"an earlier row gives {row.stage} another score. Keep one.")
            stages = stages | {row.stage: once.pop("score")}
        once = {name: value for name, value in once.items() if value not in (None, "")}
        for name, value in once.items():
            if getattr(self, name) not in (None, "", value):
                raise CellError(f"an earlier row gives this student another {name}. Keep one.")
        return replace(
            self,
            stages=stages,
            extra=self.extra if row.extra is None else (self.extra or 0) + row.extra,
            excused=self.excused or row.excused,
            comment=f"{self.comment}\n{row.comment}".strip(),
            rows=(*self.rows, row),
            **once,
        )

    def following(self, leader: "Adjustment") -> "Adjustment":
        """A group member's: blank cells follow those of the one who handed in."""
        lateness = self if self.settles_lateness else leader
        return replace(
            self,
            score=leader.score if self.score is None else self.score,
            stages=leader.stages | self.stages,
            extra=leader.extra if self.extra is None else self.extra,
            due=lateness.due,
            days_late=lateness.days_late,
        )


@dataclass(frozen=True)
class RowRules:
    """What a row is checked against."""

    task: Task
    weights: dict[str, float]
    max_score: float
    deadline: datetime | None

    def read(self, cells: dict[str, str]) -> Decision:
        """`cells` holds the row's cells that are not blank, by title."""
        values: dict[str, Any] = dict(cells)
        if "stage" in cells:
            values["stage"] = self._stage(cells["stage"])
        if "score" in cells:
            most = self.weights[values["stage"]] if "stage" in cells else self.max_score
            values["score"] = amount("score", cells["score"], 0, most)
        if "extra" in cells:
            values["extra"] = amount("extra", cells["extra"], -self.max_score, self.max_score)
        if "due" in cells:
            values["due"] = self._due(cells["due"])
        if "days_late" in cells:
            values["days_late"] = whole_number("days_late", cells["days_late"])
        if normalized(cells.get("seen", "")) in NO:
            values["seen"] = ""
        values["excused"] = is_excused(cells.get("excused", ""))
        return Decision(**values)

    def out_of(self, row: Decision) -> list[float]:
        """The most that the row's score can be, if it has one."""
        return [] if row.score is None else [self.weights.get(row.stage, self.max_score)]

    def _stage(self, cell: str) -> str:
        try:
            stage = self.task.kata.stage(cell).id
        except DojoError:
            stage = ""
        if stage not in self.weights:
            raise CellError(
                f"no stage '{cell}' is graded. Write one of: {', '.join(self.weights)}."
            )
        return stage

    def _due(self, cell: str) -> datetime:
        try:
            time = read_time(cell)
        except UnclearTimeError as error:
            raise CellError(
                f"due '{cell}' {error}. Write it as in 2026-10-03 23:59, with an apostrophe in "
                "front if your spreadsheet respells it."
            ) from None
        time = in_zone(time, self.deadline.tzinfo if self.deadline else time.tzinfo)
        if self.deadline and time < self.deadline:
            raise CellError(
                f"due '{cell}' is before the class's deadline, {format_time(self.deadline)}. "
                "Write a later time, or clear the cell."
            )
        return time


def amount(title: str, cell: str, least: float, most: float) -> float:
    value = number(cell, small=most < 1000)
    if value is None or not least <= value <= most:
        raise CellError(
            f"{title} '{cell}' is not possible. "
            f"Write a number of points from {figure(least)} to {figure(most)}."
        )
    return value


def whole_number(title: str, cell: str) -> int:
    value = number(cell, small=True)
    if value is None or value < 0 or not value.is_integer():
        raise CellError(f"{title} '{cell}' is not possible. Write a whole number, such as 0 or 2.")
    return int(value)


def is_excused(cell: str) -> bool:
    if normalized(cell) not in YES | NO:
        raise CellError(f"excused '{cell}' is unclear. Write yes, or clear the cell.")
    return normalized(cell) in YES
