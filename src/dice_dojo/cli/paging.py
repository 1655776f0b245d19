"""Fit a message to the room that a screen has for it."""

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


def pages(parts: list[Part], room: int) -> list[str]:
    """One page if can be, with fewer blank lines if need be. Nothing is left out."""
    first = [part for part in parts if part.rank == 0]
    for rank in sorted({part.rank for part in parts} - {0}):
        more = [part for part in parts if part in first or part.rank == rank]
        if height(airy_as_fits(more, room)) <= room:
            first = more
    later = [part for part in parts if part not in first]
    return [*cut(airy_as_fits(first, room), room), *cut(airy_as_fits(later, room), room)] or [""]


def airy_as_fits(parts: list[Part], room: int) -> str:
    for text in (whole(parts), joined(*(tight(part.text) for part in parts))):
        if height(text) <= room:
            return text
    return tight(whole(parts))


def tight(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if line.strip())


def cut(text: str, room: int) -> list[str]:
    found: list[str] = []
    for line in text.splitlines():
        if found and height(f"{found[-1]}\n{line}") <= room:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found


def height(text: str) -> int:
    """The rows that it takes. The screen folds a line of code that is too long."""
    columns = get_terminal_size().columns
    return sum(max(1, ceil(cell_len(click.unstyle(line)) / columns)) for line in text.split("\n"))
