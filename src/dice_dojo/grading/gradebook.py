"""Fill in a copy of a Canvas export or a Moodle grading worksheet."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.sheet import Sheet, number, read_sheet
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.text import some

LOGINS = ("sis login id", "sis user id", "username", "id number", "email address")


@dataclass(frozen=True)
class Line:
    """A student's row. `id` is the platform's own; a folder's name may match any of `logins`."""

    cells: list[str]
    label: str
    id: str
    logins: set[str]
    points: float
    locked: bool


@dataclass
class Filling:
    filled: int = 0
    not_in_gradebook: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    platform: str
    title: str
    column: int
    lines: list[Line]
    decimal_comma: bool

    def fill(self, marks: list[Mark]) -> Filling:
        """Write a mark only where one student and one row match each other alone."""
        index: dict[tuple[str, str], list[int]] = {}
        for at, line in enumerate(self.lines):
            for key in {("id", line.id), *(("login", login) for login in line.logins)}:
                index.setdefault(key, []).append(at)
        matches = [index.get(self._key(mark), []) for mark in marks]
        claims = Counter(at for found in matches for at in found)
        filling, matched = Filling(), set()
        for mark, found in zip(marks, matches, strict=True):
            if len(found) != 1 or claims[found[0]] != 1:
                filling.not_in_gradebook.append(mark.sender.id + " (not unique)" * bool(found))
                continue
            matched.add(found[0])
            line, score = self.lines[found[0]], mark.result.score
            if score is None or line.locked:
                why = "excused or locked" if line.locked else mark.result.status
                filling.left_alone.append(f"{mark.sender.id} ({why})")
                continue
            scaled = f"{score / mark.result.max_score * line.points:.2f}"
            line.cells.extend([""] * (self.column + 1 - len(line.cells)))
            line.cells[self.column] = scaled.replace(".", ",") if self.decimal_comma else scaled
            filling.filled += 1
        filling.no_submission = [x.label for at, x in enumerate(self.lines) if at not in matched]
        return filling

    def _key(self, mark: Mark) -> tuple[str, str]:
        """One platform's numbers mean nothing on another."""
        platform = mark.sender.platform
        if platform in ("canvas", "moodle", "brightspace"):
            return ("id" if platform == self.platform else "foreign"), mark.sender.id
        return "login", tidy(mark.sender.id)


def tidy(cell: str) -> str:
    return " ".join(cell.replace("_", " ").casefold().split())


def cell_at(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def read_gradebook(path: Path, kata: Kata, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    rows = [row for row in sheet.rows if any(cell.strip() for cell in row)]
    for at, row in enumerate(rows[:10]):
        header = [tidy(cell) for cell in row]
        if "id" in header and {"student", "lastname"} & set(header):
            return read_canvas(path, sheet, rows[at:], kata, column)
        first_cells = (cell_at(later, 0) for later in rows[at + 1 : at + 2])
        if "identifier" in header or (column and tidy(column) in header and any(first_cells)):
            return read_moodle(path, sheet, rows[at:], column)
    raise DojoError(
        f"{path} is neither a Canvas gradebook export nor a Moodle grading worksheet in English. "
        "Export it again. For Moodle in another language, name the grade's column with --column."
    )


def logins_of(header: list[str], row: list[str], *more: str) -> set[str]:
    found = (tidy(cell_at(row, at)) for at, title in enumerate(header) if title in (*LOGINS, *more))
    return set(filter(None, found))


def uses_decimal_comma(sheet: Sheet, points: str) -> bool:
    marks = re.findall(r"[.,]", points)
    return marks[-1] == "," if marks else sheet.separator == ";"


def points_from(path: Path, cell: str, where: str) -> float:
    if points := number(cell):
        return points
    raise DojoError(
        f"{path}: {where} is '{cell}', so the marks cannot be scaled. "
        "Give the assignment a number of points, such as 10.00, and export it again."
    )


def read_canvas(
    path: Path, sheet: Sheet, rows: list[list[str]], kata: Kata, wanted: str | None
) -> Gradebook:
    titles, header = rows[0], [tidy(cell) for cell in rows[0]]
    ids = header.index("id")
    # The row of points has no id. Its label is translated, so its numbers tell it.
    heads = [row for row in rows[1:] if not cell_at(row, ids)]
    possible = next((r for r in heads if any(number(cell) is not None for cell in r[ids:])), None)
    if possible is None:
        raise DojoError(f"{path} has no 'Points Possible' row. Export it again from Canvas.")
    assignments = [at for at in range(ids + 1, len(header)) if re.search(r"\(\d+\)$", header[at])]
    if wanted:
        exact = [at for at, title in enumerate(header) if at > ids and title == tidy(wanted)]
        fits = exact or [at for at in assignments if tidy(wanted) in header[at]]
    else:
        name, katas = tidy(kata.name), map(tidy, Kit(kata.root).names())
        longer = [other for other in katas if name in other and other != name]
        fits = [at for at in assignments if name in header[at]]
        fits = [at for at in fits if not any(o in header[at].replace("-", " ") for o in longer)]
    if len(fits) != 1:
        choices = some((f"'{titles[at].strip()}'" for at in fits or assignments), 20) or "none"
        raise DojoError(
            f"{path}: cannot tell which column is for {wanted or kata.name}. "
            f"Name it with --column. The assignments are: {choices}."
        )
    column, title = fits[0], titles[fits[0]].strip()
    points = points_from(path, cell_at(possible, column), f"'Points Possible' for '{title}'")
    lines = [
        Line(
            row,
            f"{' '.join(cell.strip() for cell in row[:ids])} ({cell_at(row, ids)})".strip(),
            re.sub(r"[.,]0+$", "", cell_at(row, ids)),
            logins_of(header, row, "id"),
            points,
            locked=tidy(cell_at(row, column)) in ("ex", "excused", "n/a"),
        )
        for row in rows[1:]
        if cell_at(row, ids) and row is not possible
    ]
    comma = uses_decimal_comma(sheet, cell_at(possible, column))
    return Gradebook(sheet, "canvas", title, column, lines, comma)


def read_moodle(path: Path, sheet: Sheet, rows: list[list[str]], wanted: str | None) -> Gradebook:
    header = [tidy(cell) for cell in rows[0]]
    if tidy(wanted or "grade") not in header:
        raise DojoError(
            f"{path} has no column '{wanted or 'Grade'}'. Name the grade's column with --column. "
            f"The columns are: {some(rows[0], 20)}."
        )

    def place(title: str, otherwise: int) -> int:
        return header.index(title) if title in header else otherwise

    column, ids = header.index(tidy(wanted or "grade")), place("identifier", 0)
    most = place("maximum grade", column + 1)
    changeable = place("grade can be changed", len(header))
    lines = [
        Line(
            row,
            f"{cell_at(row, place('full name', ids + 1))} ({cell_at(row, ids)})".strip(),
            participant[0],
            logins_of(header, row, "full name"),
            points_from(path, cell_at(row, most), f"the maximum grade of {cell_at(row, ids)}"),
            locked=tidy(cell_at(row, changeable)) == "no",
        )
        for row in rows[1:]
        if (participant := re.search(r"\d+$", cell_at(row, ids)))
    ]
    if not lines:
        raise DojoError(f"{path} lists no participants. Export the grading worksheet again.")
    comma = uses_decimal_comma(sheet, cell_at(lines[0].cells, most))
    return Gradebook(sheet, "moodle", rows[0][column].strip(), column, lines, comma)
