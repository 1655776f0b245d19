"""A platform's exported gradebook, and which of its rows is whose."""

import re
from collections import Counter
from dataclasses import dataclass

from dice_dojo.errors import DojoError
from dice_dojo.grading.sheet import Row, Sheet, normalized, number
from dice_dojo.grading.uploads import Submitter

LOGINS = ("sis login id", "sis user id", "username", "id number", "email address")


@dataclass(frozen=True)
class Line:
    """A student's row. `id` is the platform's own; a folder's name may match any of `logins`."""

    row: Row
    id: str
    name: str
    logins: set[str]
    points: float
    locked: bool
    groups: tuple[str, ...] = ("",)  # Each cell that may name the student's group.
    submitted: str = ""  # As the platform spells it.
    due: str | None = None  # As in `Submitter`.
    status: str = ""


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    platform: str
    title: str
    column: int
    lines: list[Line]
    decimal_comma: bool
    excused: str = ""  # What the platform takes for "excused", if anything.
    comments: int | None = None  # The column for feedback, which is HTML.
    takes_bonus: bool = True  # Whether a mark may be above the maximum.
    uploaded_columns: list[int] | None = None  # Usually all.
    problem: str = ""  # Why no mark can be filled in.

    def to_upload(self) -> bytes:
        return self.sheet.with_columns(self.uploaded_columns).to_bytes()

    def match(self, submitters: list[Submitter]) -> dict[str, Line]:
        """Each student's row, where one student and one row match each other alone."""
        index: dict[tuple[str, str], list[Line]] = {}
        for line in self.lines:
            for key in [("id", line.id), *(("login", login) for login in line.logins)]:
                index.setdefault(key, []).append(line)
        found: dict[str, list[Line]] = {}
        for submitter in submitters:
            lines = [line for key in self._keys(submitter) for line in index.get(key, [])]
            found[submitter.id] = list({line.row.number: line for line in lines}.values())
        claims = Counter(line.id for lines in found.values() for line in lines)
        return {
            who: lines[0]
            for who, lines in found.items()
            if len(lines) == 1 and claims[lines[0].id] == 1
        }

    def _keys(self, submitter: Submitter) -> list[tuple[str, str]]:
        """One platform's numbers mean nothing on another."""
        if submitter.doubt:
            return []
        if submitter.platform == self.platform:
            return [("id", submitter.id)]
        return [("login", normalized(login)) for login in submitter.logins]


def logins_of(header: Row, row: Row, *more: str) -> set[str]:
    found = {normalized(row[at]) for at, title in enumerate(header.titles) if title in LOGINS}
    return {*found, *map(normalized, more)} - {""}


def uses_decimal_comma(sheet: Sheet, points: str) -> bool:
    marks = re.findall(r"[.,]", points)
    return marks[-1] == "," if marks else sheet.separator == ";"


def points_from(sheet: Sheet, cell: str, where: str) -> float:
    points = number(cell)
    if points is None or points <= 0:
        raise DojoError(
            f"{sheet.name}: {where} is '{cell}', so the marks cannot be scaled. "
            "Give the assignment a number of points, such as 10.00, and export it again."
        )
    return points
