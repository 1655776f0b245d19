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


class CellError(Exception):
    """A cell cannot be used. Its text gives the cause and the fix."""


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

    @property
    def is_about_the_work(self) -> bool:
        """Whether it was made after a look at the files, and may not fit new ones."""
        return self.score is not None or bool(self.stages or self.extra or self.file)

    def following(self, leader: "Adjustment") -> "Adjustment":
        """A group member's: blank cells follow those of the one who handed in."""
        return replace(
            self,
            score=leader.score if self.score is None else self.score,
            stages=leader.stages | self.stages,
            extra=leader.extra if self.extra is None else self.extra,
            due=self.due or leader.due,
        )


@dataclass(frozen=True)
class RowRules:
    """What a row is checked against."""

    task: Task
    weights: dict[str, float]
    max_score: float
    deadline: datetime | None

    def add_row(self, known: Adjustment, cells: dict[str, str]) -> Adjustment:
        """`cells` holds the row's cells that are not blank, by title."""
        stage = self._stage(cells["stage"]) if "stage" in cells else None
        once: dict[str, Any] = {name: cells[name] for name in ("file", "group") if name in cells}
        if "due" in cells:
            once["due"] = self._due(cells["due"])
        if "score" in cells and stage:
            score = amount("score", cells["score"], 0, self.weights[stage])
            if known.stages.get(stage, score) != score:
                raise CellError(f"an earlier row gives {stage} another score. Keep one.")
            known = replace(known, stages=known.stages | {stage: score})
        elif "score" in cells:
            once["score"] = amount("score", cells["score"], 0, self.max_score)
        for name, value in once.items():
            if getattr(known, name) not in (None, "", value):
                raise CellError(f"an earlier row gives this student another {name}. Keep one.")
        if "extra" in cells:
            extra = amount("extra", cells["extra"], -self.max_score, self.max_score)
            known = replace(known, extra=(known.extra or 0) + extra)
        return replace(
            known,
            excused=is_excused(cells.get("excused", "")) or known.excused,
            comment=f"{known.comment}\n{cells.get('comment', '')}".strip(),
            **once,
        )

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


def is_excused(cell: str) -> bool:
    if normalized(cell) not in YES | NO:
        raise CellError(f"excused '{cell}' is unclear. Write yes, or clear the cell.")
    return normalized(cell) in YES
