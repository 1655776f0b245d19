"""Split a message into pages that fit the height of the screen."""

from dataclasses import dataclass
from math import ceil
from shutil import get_terminal_size

import click
from rich.cells import cell_len

from dice_dojo.cli.terminal import joined


@dataclass(frozen=True)
class Part:
    """When not all parts fit, those with a higher `rank` move to a later page."""

    text: str
    rank: int = 0


def whole(parts: list[Part]) -> str:
    return joined(*(part.text for part in parts))


def pages(parts: list[Part], rows: int) -> list[str]:
    """The first page has the most important parts. Nothing is left out."""
    first = [part for part in parts if part.rank == 0]
    for rank in sorted({part.rank for part in parts} - {0}):
        more = [part for part in parts if part in first or part.rank == rank]
        # Only a part of rank 1 is worth making the others harder to read.
        may_squeeze = rank == 1 or height(whole(first)) > rows
        if height(fit_to_height(more, rows) if may_squeeze else whole(more)) <= rows:
            first = more
    later = [part for part in parts if part not in first]
    texts = [fit_to_height(first, rows), fit_to_height(later, rows)]
    return [page for text in texts for page in split_into_pages(text, rows)] or [""]


def fit_to_height(parts: list[Part], rows: int) -> str:
    """Join the parts, and drop blank lines only if the text is too tall with them."""
    for text in (whole(parts), joined(*(without_blank_lines(part.text) for part in parts))):
        if height(text) <= rows:
            return text
    return without_blank_lines(whole(parts))


def without_blank_lines(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if line.strip())


def split_into_pages(text: str, rows: int) -> list[str]:
    found: list[str] = []
    for line in text.splitlines():
        if found and height(f"{found[-1]}\n{line}") <= rows:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found


def height(text: str) -> int:
    """The number of rows that the text takes. The screen wraps a line of code that is too long."""
    columns = get_terminal_size().columns
    return sum(max(1, ceil(cell_len(click.unstyle(line)) / columns)) for line in text.split("\n"))
