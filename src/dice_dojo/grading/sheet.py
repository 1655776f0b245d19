"""A CSV file as a spreadsheet saved it, which can be written back in the same form."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.text import encoding_of, printable

SEPARATORS = ",;\t|"
PREAMBLE = re.compile(r'\ufeff*(?:"?sep=."?[\r\n]+)?')  # A byte-order mark, and Excel's own line.
WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FORMULA = ("=", "+", "-", "@")


@dataclass
class Row:
    """`number` counts from 1, as a spreadsheet does. `saved` is the text, until a cell changes."""

    number: int
    cells: list[str]
    saved: str | None = None

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()

    def __setitem__(self, column: int, text: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        self.cells[column], self.saved = text, None

    @property
    def titles(self) -> list[str]:
        return [normalized(cell) for cell in self.cells]

    def column(self, title: str) -> int | None:
        return self.titles.index(title) if title in self.titles else None


@dataclass
class Sheet:
    name: str
    rows: list[Row]
    encoding: str = "utf-8"
    preamble: str = ""
    separator: str = ","
    line_end: str = "\r\n"

    def table(self, *titles: str) -> tuple[Row, list[Row]] | None:
        """The first row that has all these titles, and the rows below it that are not blank."""
        rows = [row for row in self.rows if "".join(row.cells).strip()]
        for at, row in enumerate(rows[:20]):
            if set(titles) <= set(row.titles):
                return row, rows[at + 1 :]
        return None

    def with_columns(self, columns: list[int] | None) -> "Sheet":
        """A copy with only these columns, or with all of them for None."""
        if columns is None:
            return self
        rows = [
            Row(row.number, [row.cells[at] for at in columns if at < len(row.cells)])
            for row in self.rows
        ]
        return replace(self, rows=rows)

    def to_text(self) -> str:
        text = io.StringIO(newline="")
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self.line_end)
        for row in self.rows:
            if row.saved is None:
                writer.writerow(row.cells)
            elif row.saved.endswith(("\r", "\n")) or row is self.rows[-1]:
                text.write(row.saved)
            else:
                text.write(row.saved + self.line_end)
        return self.preamble + text.getvalue()

    def to_bytes(self) -> bytes:
        return self.to_text().encode(self.encoding, "surrogateescape")


def read_sheets(path: Path) -> Iterator[Sheet]:
    """The file as read with each separator. The right one is that which shows the header.

    `csv.Sniffer` finds none when there is a title above the header, or only one column.
    """
    if not path.is_file():
        raise DojoError(f"{path} does not exist. Give the CSV file that you exported.")
    return sheets_in(str(path), path.read_bytes())


def sheets_in(name: str, data: bytes) -> Iterator[Sheet]:
    if data.startswith(WORKBOOK):
        raise DojoError(f"{name} is a workbook, not a CSV file. Save it as CSV and try again.")
    # Python's "utf-16" would write a big-endian file back as little-endian.
    encoding = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeError:
        raise DojoError(f"{name} is cut short, or is not text. Save it again as CSV.") from None
    preamble = PREAMBLE.findall(text[:20])[0]
    lines = list(io.StringIO(text.removeprefix(preamble), newline=""))
    line_end = re.findall(r"\r\n|\n|\r", text[:100_000] + "\r\n")[0]
    for separator in SEPARATORS:
        yield Sheet(name, rows_of(lines, separator), encoding, preamble, separator, line_end)


def rows_of(lines: list[str], separator: str) -> list[Row]:
    csv.field_size_limit(2**30)  # Moodle puts whole essays in a cell.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, start = [], 0
    for number, cells in enumerate(reader, 1):
        rows.append(Row(number, cells, "".join(lines[start : reader.line_num])))
        start = reader.line_num
    return rows


def normalized(cell: str) -> str:
    """A title or a name, whatever its case, spacing and width of letters."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").casefold().split())


def number(cell: str, *, small: bool = False) -> float | None:
    """10, -0.5, 10,50, 1,000.00 or 1.00E+01. Unless the number is known to be small, not 1,000,
    which could mean either of two."""
    cell = "".join(unicodedata.normalize("NFKC", cell).split()).replace("\u2212", "-")
    if re.fullmatch(r"\d{1,3}(?:([.,'])\d{3})+(?!\1)[.,]\d+", cell):
        cell = re.sub(r"[.,'](?=.*[.,])", "", cell)
    elif re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell) and not small:
        return None
    if re.fullmatch(r"[+-]?(\d+|\d*[.,]\d+)([eE][+-]?\d\d?)?", cell):
        return float(cell.replace(",", "."))
    return None


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts like a formula as text after an apostrophe."""
    cell = printable(" ".join(cell.splitlines()))
    return f"'{cell}" if cell.lstrip().startswith(FORMULA) else cell


def to_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()
