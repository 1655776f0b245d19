"""Write to a terminal of any kind: narrow, piped, without colour or without Unicode."""

import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

import click

from dice_dojo.text import printable

GLYPHS = {"pass": "✓+", "fail": "✗x", "open": "·.", "block": "█#"}
INDENT = "    "


def prepare() -> None:
    """A character that the console lacks is printed as an escape, and never raises an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    sys.stdin = sys.stdin or io.StringIO()  # Treat a closed input as an empty one.
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # The older console starts with ANSI codes off.


def glyph(name: str) -> str:
    try:
        "✓█".encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return GLYPHS[name][1]
    return GLYPHS[name][0]


def is_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_colour() -> bool:
    return is_screen() and not os.environ.get("NO_COLOR")


def style(text: str, colour: str | None = None, bold: bool = False) -> str:
    return click.style(text, fg=colour, bold=bold or None) if has_colour() else text


def width() -> int:
    """The longest line of prose. It leaves the last column free, where old consoles wrap."""
    return max(40, min(shutil.get_terminal_size().columns, 100)) - 1


def flow(items: list[str], gap: str = " ", margin: str = "") -> str:
    """Fill lines with styled items, each of which stays whole even if it has spaces."""
    lines = items[:1]
    for item in items[1:]:
        if len(click.unstyle(lines[-1] + gap + item)) <= width():
            lines[-1] += gap + item
        else:
            lines.append(margin + item)
    return "\n".join(lines)


def wrapped(text: str) -> str:
    """Wrap the prose of a message. Indented lines are code, and stay as they are."""
    lines = printable(text).split("\n")
    return "\n".join(line if line.startswith(INDENT) else filled(line) for line in lines)


def filled(line: str) -> str:
    """A path longer than a line stays whole, to be copied. rich would split or crop it."""
    return textwrap.fill(line, width(), break_long_words=False, break_on_hyphens=False)


def prose(text: str) -> str:
    """A paragraph of our own words, with its `code` in colour."""
    if not has_colour():
        return wrapped(text)
    return re.sub(r"`([^`]+)`", lambda match: style(match[1], "cyan"), wrapped(text))


def markdown(text: str) -> str:
    from dice_dojo.cli.markdown import laid_out

    styled = laid_out(printable(text), width(), backticks=not has_colour())
    return styled if has_colour() else click.unstyle(styled)


def code(text: str) -> str:
    lines = textwrap.indent(printable(text).strip("\n"), INDENT).split("\n")
    return "\n".join(style(line, "cyan") for line in lines)


def joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def say(*parts: str) -> None:
    """Print paragraphs."""
    print(joined(*parts), flush=True)


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    path = path.absolute()
    return printable(str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path))


def typed(path: Path) -> str:
    return f'"{shown(path)}"' if " " in shown(path) else shown(path)


def backups(paths: Iterable[Path]) -> str:
    return "\n".join(f"An earlier file is kept as {shown(path)}" for path in paths)
