"""A CSV file as a spreadsheet saved it, which can be written back in the same form."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.text import encoding_of


@dataclass
class Sheet:
    rows: list[list[str]]
    encoding: str
    preamble: str  # A byte-order mark, and Excel's "sep=;" line.
    separator: str
    line_end: str

    def to_bytes(self) -> bytes:
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self.separator, lineterminator=self.line_end).writerows(
            self.rows
        )
        return (self.preamble + text.getvalue()).encode(self.encoding)


def read_sheet(path: Path) -> Sheet:
    if not path.is_file():
        raise DojoError(f"{path} does not exist. Give the CSV file that you exported.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise DojoError(f"{path} is a workbook, not a CSV file. Save it as CSV and try again.")
    encoding = encoding_of(data)
    text = data.decode(encoding)
    preamble = "".join(re.findall(r'\A\ufeff*(?:"?sep=."?[\r\n]+)?', text))
    text = text.removeprefix(preamble)
    line_end = next(iter(re.findall(r"\r\n|\n|\r", text[:100_000])), "\r\n")
    csv.field_size_limit(2**30)  # Moodle puts whole essays in a cell.
    try:
        readings = {
            s: list(csv.reader(io.StringIO(text, newline=""), delimiter=s)) for s in ",;\t|"
        }
    except csv.Error as error:
        raise DojoError(f"{path} is not a CSV file: {error}. Export it again.") from None
    separator = max(readings, key=lambda s: max(map(titles, readings[s][:10]), default=0))
    return Sheet(readings[separator], encoding, preamble, separator, line_end)


def titles(row: list[str]) -> int:
    """How many cells start with a letter: most in a header that is split at the right mark."""
    return sum(cell.strip()[:1].isalpha() for cell in row)


def number(cell: str) -> float | None:
    """10, 10.5, 10,50 or 1,000.00. Not 1,000, which could mean either of two."""
    cell = re.sub(r"\s", "", cell)
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[.,']\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?", cell)
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None
