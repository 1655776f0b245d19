"""What the instructor has decided about single students, and the cells that say so."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.grading.listing import Place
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
GIVEN_ONCE = ("score", "file", "due", "group", "days_late", "mend", "deduction")
PLACE = re.compile(r"(?:(?P<label>.+):\s*)?(?P<line>[1-9]\d{0,6})(?:[.,]0+)?")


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
    line: str = ""
    # `dojo mark` fills in the rest.
    line_text: str = ""
    rubric_item: str = ""
    item_version: int | None = None
    mend: str = ""
    deduction: float | None = None  # For the mend.
    work_id: str = ""  # The work that the marker had in view.

    @property
    def place(self) -> Place:
        found = PLACE.fullmatch(self.line)
        assert found, "RowRules.read has checked it."
        return found["label"] or "", int(found["line"])

    @property
    def is_about_the_work(self) -> bool:
        """Whether it was made after a look at the files, and may not fit new ones."""
        return self.score is not None or bool(
            self.extra or self.file or self.rubric_item or self.mend
        )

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
            if title not in ("stage", "line_text", "work_id") and value not in (None, ""):
                words.append(f"{self.stage} {title} {value}".strip())
        return words


@dataclass(frozen=True)
class RubricItem:
    """A row with a `rubric_item` and no student. Its points are under `extra`."""

    id: str
    stage: str
    points: float
    text: str
    version: int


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
    mend: str = ""
    deduction: float | None = None
    rows: tuple[Decision, ...] = field(default=(), compare=False)
    items: tuple[RubricItem, ...] = ()  # Those that make up a score in `stages`.
    conflicts: tuple[str, ...] = ()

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
            comment=self.comment if row.line else f"{self.comment}\n{row.comment}".strip(),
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
            deduction=leader.deduction,
            comment=f"{leader.shared_comment(self)}\n{self.comment}".strip(),
            items=(*self.items, *(item for item in leader.items if item.stage not in self.stages)),
            conflicts=(*self.conflicts, *leader.conflicts),
        )

    def shared_comment(self, member: "Adjustment") -> str:
        """The comments that explain a change of points which this member of the group shares."""

        def is_shared(row: Decision) -> bool:
            if row.stage:
                return row.stage not in member.stages
            shares_score = row.score is not None and member.score is None
            return shares_score or bool(row.extra and member.extra is None) or bool(row.mend)

        return "\n".join(r.comment for r in self.rows if r.comment and not r.line and is_shared(r))


@dataclass(frozen=True)
class RowRules:
    """What a row is checked against."""

    task: Task
    weights: dict[str, float]  # Of the stages, and of the parts marked by hand.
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
        if "deduction" in cells:
            values["deduction"] = amount("deduction", cells["deduction"], 0, self.max_score)
        for title in cells.keys() & {"days_late", "item_version"}:
            values[title] = whole_number(title, cells[title])
        if "line" in cells and not PLACE.fullmatch(cells["line"]):
            raise CellError(
                f"line '{cells['line']}' is unclear. Write it as in 12, helpers.py:12 or cell 4:2."
            )
        if normalized(cells.get("seen", "")) in NO:
            values["seen"] = ""
        values["excused"] = is_excused(cells.get("excused", ""))
        return Decision(**values)

    def read_item(self, cells: dict[str, str]) -> RubricItem:
        row = self.read(cells)
        if not row.stage:
            raise CellError("a rubric item needs its part. Write that under stage.")
        version = row.item_version or 1
        return RubricItem(row.rubric_item, row.stage, row.extra or 0, row.comment, version)

    def out_of(self, row: Decision) -> list[float]:
        """The most that the row's score can be, if it has one."""
        return [] if row.score is None else [self.weights.get(row.stage, self.max_score)]

    def _stage(self, cell: str) -> str:
        for name in self.weights:
            if normalized(name) == normalized(cell):
                return name
        try:
            stage = self.task.kata.stage(cell).id
        except DojoError:
            stage = ""
        if stage not in self.weights:
            raise CellError(
                f"no stage '{cell}' is graded, and no part has that name. "
                f"Write one of: {', '.join(self.weights)}."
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
