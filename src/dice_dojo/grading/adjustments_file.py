"""One marker's adjustments*.csv. A run only adds rows to it, and `dojo mark` edits its own."""

import csv
import re
import unicodedata
from collections.abc import Callable
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.adjustments import Adjustment, CellError, Decision, RowRules, RubricItem
from dice_dojo.grading.sheet import FORMULA, Row, Sheet, as_text, normalized, read_sheets
from dice_dojo.grading.uploads import Submitter
from dice_dojo.text import printable, some

NAME = "adjustments.csv"
DECISIONS = [each.name for each in fields(Decision)]
COLUMNS = ["student", "name", *DECISIONS]
USUAL_COLUMNS = COLUMNS[: COLUMNS.index("line") + 1]
OFTEN_MISTYPED = ["stage", "score", "extra", "file", "due", "excused", "group", "comment"]


class AdjustmentsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheet, self.header, self.rows = read_table(path)
        self.titles = [title.replace(" ", "_") for title in self.header.titles]
        self.columns = {title: at for at, title in enumerate(self.titles) if title in COLUMNS}
        self.students: dict[int, str] = {}  # Whose each row is, by its number.
        self.decisions: dict[int, Decision] = {}
        self.items: list[RubricItem] = []
        self._check_shape()

    @property
    def other_columns(self) -> list[str]:
        """The titles of the instructor's own columns, which are not read."""
        titles = enumerate(self.titles)
        return [self.header[at] for at, title in titles if title and title not in COLUMNS]

    @property
    def has_decisions(self) -> bool:
        return any(map(self._decisions, self.rows))

    def read(self, ids: list[str], rules: RowRules) -> dict[str, Adjustment]:
        """The adjustment of each student who has one. A row that decides nothing is no fault."""
        finder = IdFinder(ids, {self._cell(row, "student") for row in self.rows})
        adjustments: dict[str, Adjustment] = {}
        self.items = []
        for row in self.rows:
            cells = self._decisions(row)
            try:
                if "rubric_item" in cells and not self._cell(row, "student"):
                    self.items.append(rules.read_item(cells))
                    self.students[row.number], self.decisions[row.number] = "", rules.read(cells)
                    continue
                who = self.students[row.number] = finder.find(self._cell(row, "student"))
                if cells:
                    decision = self.decisions[row.number] = rules.read(cells)
                    if decision != Decision(decision.stage):
                        adjustments[who] = adjustments.get(who, Adjustment()).with_row(decision)
            except CellError as error:
                if cells:
                    raise self._refusal(row, str(error)) from None
        return adjustments

    def names(self, submitters: list[Submitter]) -> dict[str, str]:
        """The names typed. A decision beside another's name may be in the wrong row."""
        own = {submitter.id: normalized(submitter.name) for submitter in submitters}
        known = {*own.values(), *(normalized(submitter.group) for submitter in submitters)}
        names = {}
        for row in self.rows:
            who, name = self.students.get(row.number), self._cell(row, "name")
            if not who or not name:
                continue
            if normalized(name) not in known or normalized(name) == own.get(who):
                names[who] = name
            elif self._decisions(row):
                raise self._refusal(
                    row, f"{name} is not student {who}. Correct the id, or clear the name."
                )
        return names

    def notices(self) -> list[str]:
        """What the instructor may have typed in vain."""
        lines = []
        if self.other_columns:
            lines.append(
                f"Columns of {self.path.name} that are not read: {some(self.other_columns)}."
            )
        for suffix in (".xlsx", ".xls", ".ods", ".numbers"):
            if (workbook := self.path.with_suffix(suffix)).exists():
                lines.append(
                    f"{workbook.name} is not read. To use it, save it as {self.path.name}."
                )
        return lines

    def refuse_file(self, who: str, cause: str) -> None:
        """Raise an error for the student's row that names a file, if there is one here."""
        for row in self.rows:
            if self.students.get(row.number) == who and self._cell(row, "file"):
                raise self._refusal(row, cause)

    def add_rows(self, submitters: list[Submitter]) -> None:
        """Give a row to each of these who has none. All that is there stays as it was typed."""
        listed = set(self.students.values())
        new = [submitter for submitter in submitters if submitter.id not in listed]
        for submitter in new:
            cells = {"student": as_text(submitter.id), "name": as_text(submitter.name)}
            row = [cells.get(title, "") for title in self.titles]
            self.sheet.rows.append(Row(len(self.sheet.rows) + 1, row))
        if new:
            files.write(self.path, self._to_bytes(all(s.label.isascii() for s in new)))

    def change(
        self,
        students: list[str],
        replaces: Callable[[Decision], bool],
        titles: list[str],
        new_rows: list[dict[str, str]],
        rules: RowRules,
    ) -> None:
        """Clear these titles in the students' rows that `replaces` picks, add rows, and save.

        The rubric's rows are those of the student "". Read the file again afterwards.
        """
        for row in self.rows:
            decision = self.decisions.get(row.number)
            if decision and self.students[row.number] in students and replaces(decision):
                self._clear(row, titles)
        for cells in new_rows:
            filled = {title: cell.strip() for title, cell in cells.items() if cell.strip()}
            try:
                check = rules.read if "student" in filled else rules.read_item
                check({title: cell for title, cell in filled.items() if title != "student"})
            except CellError as error:
                raise DojoError(str(error)[0].upper() + str(error)[1:]) from None
            row = Row(len(self.sheet.rows) + 1, [""] * len(self.titles))
            for title, cell in filled.items():
                if title not in self.columns:
                    self._add_column(title)
                is_formula = cell.startswith((*FORMULA, "'")) and title != "extra"
                row[self.columns[title]] = f"'{cell}" if is_formula else cell
            self.sheet.rows.append(row)
        files.write(self.path, self._to_bytes(adds_only_ascii=False))

    def _clear(self, row: Row, titles: list[str]) -> None:
        """A row that then says nothing is removed. One with the marker's own notes stays."""
        for title in self.columns.keys() & titles:
            row[self.columns[title]] = ""
        said = {title for title, cell in zip(self.titles, row.cells, strict=False) if cell.strip()}
        if said <= {"student", "name", "stage", "work_id"}:
            self.sheet.rows.remove(row)

    def _add_column(self, title: str) -> None:
        self.columns[title] = at = max(len(row.cells) for row in [self.header, *self.rows])
        self.header[at] = title

    def _to_bytes(self, adds_only_ascii: bool) -> bytes:
        """Excel needs a byte-order mark to read accents in UTF-8."""
        if adds_only_ascii:
            return self.sheet.to_bytes()
        return self.sheet.to_text().removeprefix("\ufeff").encode("utf-8-sig", "replace")

    def _cell(self, row: Row, title: str) -> str:
        """An apostrophe in front is how a spreadsheet is told to keep a cell as text."""
        cell = row[self.columns.get(title)].replace("\r\n", "\n").replace("\r", "\n")
        is_quotation = title == "comment" and not cell[1:].startswith((*FORMULA, "'"))
        return cell if is_quotation else cell.removeprefix("'")

    def _decisions(self, row: Row) -> dict[str, str]:
        filled = (title for title, cell in zip(self.titles, row.cells, strict=False) if cell)
        titles = [title for title in filled if title in DECISIONS]
        return {title: cell for title in titles if (cell := self._cell(row, title))}

    def _refusal(self, row: Row, cause: str) -> DojoError:
        return DojoError(f"{self.path}, row {row.number}: {cause} Nothing was written.")

    def _check_shape(self) -> None:
        """Refuse whatever would put a value under the wrong title, or hide it."""
        for title in COLUMNS:
            if self.titles.count(title) > 1:
                raise self._refusal(self.header, f"two columns are called {title}. Keep one.")
        unused = [title for title in OFTEN_MISTYPED if title not in self.columns]
        for title in self.other_columns:
            if close := get_close_matches(title.casefold(), unused, n=1, cutoff=0.75):
                raise self._refusal(self.header, f"no column is called {title}. Write {close[0]}.")
        width = len(self.header.cells)
        if len(self.rows) > 1 and not any(row[width] for row in self.rows):
            width = max(width, min(len(row.cells) for row in self.rows))  # A separator at the end.
        for row in self.rows:
            if len(row.cells) > width:
                raise self._refusal(
                    row,
                    "it has more cells than the header. "
                    f"Put quotation marks around a cell that holds '{self.sheet.separator}'.",
                )
            if not closes_its_quotes(row, self.sheet.separator):
                raise self._refusal(row, "a quotation mark opens and is never closed. Remove it.")


def read_table(path: Path) -> tuple[Sheet, Row, list[Row]]:
    if not path.exists() or not path.read_bytes().strip():
        header = Row(1, list(USUAL_COLUMNS))
        return Sheet(str(path), [header]), header, []
    for sheet in read_sheets(path):
        if table := sheet.table("student"):
            return sheet, *table
    raise DojoError(
        f"{path} has no column called student. Put this header back: {','.join(USUAL_COLUMNS)}"
    )


def closes_its_quotes(row: Row, separator: str) -> bool:
    """An open one swallows the rows below it."""
    text = "".join(row.cells)
    if "\n" not in text and "\r" not in text:
        return True
    try:
        list(csv.reader([row.saved or ""], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


class IdFinder:
    """Finds the student whom a cell names, after a spreadsheet has respelt it."""

    def __init__(self, ids: list[str], cells: set[str]) -> None:
        self.ids, self.cells = ids, cells
        self.alike: dict[str, list[str]] = {}
        for who in ids:
            self.alike.setdefault(normalized_id(who), []).append(who)

    def find(self, cell: str) -> str:
        if not cell:
            raise CellError("it names no student. Write the student's id in it.")
        alike = self.alike.get(normalized_id(cell), [])
        if len(alike) == 1:
            return alike[0]
        if cell in alike and self.cells.issuperset(alike):
            return cell
        if alike:
            raise CellError(
                f"'{cell}' could be {' or '.join(alike)}. Give each a row with the exact id, "
                "with an apostrophe in front to keep it as text."
            )
        if re.fullmatch(r"\d[.,]?\d*E\+\d+", cell, re.IGNORECASE):
            raise CellError(
                f"the spreadsheet has rounded an id to {cell}. Type it again, with an apostrophe "
                "in front to keep it as text."
            )
        close = get_close_matches(cell, self.ids, n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise CellError(
            f"there is no student '{cell}'.{hint} Write an id from grades.csv, or, for someone "
            "who handed in nothing, give --gradebook or add an empty folder to the download."
        )


@cache
def normalized_id(student: str) -> str:
    """An id without what a spreadsheet changes: case, outer spaces, leading zeros, and .00."""
    student = unicodedata.normalize("NFC", printable(student)).strip().lstrip("'").casefold()
    whole = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", student)
    return whole[1] if whole else student
