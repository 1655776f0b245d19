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
STYLE = re.compile(r"\x1b\[[\d;]*m")


def prepare() -> None:
    """A character that the console lacks is spelt out, and never stops the program."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    sys.stdin = sys.stdin or io.StringIO()  # A closed input is one that has ended.


def glyph(name: str) -> str:
    try:
        "✓█".encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return GLYPHS[name][1]
    return GLYPHS[name][0]


def is_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def style(text: str, colour: str | None = None, bold: bool = False) -> str:
    if os.environ.get("NO_COLOR") or not is_screen():
        return text
    return click.style(text, fg=colour, bold=bold or None)


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def visible_length(text: str) -> int:
    return len(STYLE.sub("", text))


def flow(words: list[str], gap: str = " ", margin: str = "") -> str:
    """Fill lines with words that may be styled. No word is split."""
    lines = [words[0] if words else ""]
    for word in words[1:]:
        if visible_length(lines[-1] + gap + word) < width():
            lines[-1] += gap + word
        else:
            lines.append(margin + word)
    return "\n".join(lines)


def wrapped(text: str) -> str:
    """Wrap the prose of a message. Indented lines are code, and stay as they are."""
    lines = printable(text).split("\n")
    return "\n".join(line if line.startswith("    ") else flow(line.split(" ")) for line in lines)


def markdown(text: str) -> str:
    """The little Markdown that tasks and hints use: paragraphs, lists, `code` and fenced code."""
    parts = []
    for number, part in enumerate(re.split(r"(?m)^```\w*$", printable(text))):
        if number % 2:
            parts.append(code(part))
        else:
            parts += map(paragraph, filter(str.strip, re.split(r"\n\n+", part)))
    return "\n\n".join(parts)


def paragraph(text: str) -> str:
    if text.lstrip().startswith("#"):
        return style(text.strip("#\n "), bold=True)
    items = []
    for item in re.split(r"\n(?=- )", text.strip()):
        item = re.sub(r"\*\*(\w.*?)\*\*", lambda m: style(m[1], bold=True), " ".join(item.split()))
        words = re.findall(r"(?:`[^`]*`|\S)+", item)
        words = [re.sub(r"`(.*?)`", lambda m: inline(m[1]), word) for word in words]
        items.append(flow(words, margin="  " * item.startswith("- ")))
    return "\n".join(items)


def inline(text: str) -> str:
    coloured = style(text, "cyan")
    return coloured if coloured != text else f"`{text}`"


def code(text: str) -> str:
    lines = textwrap.indent(text.strip("\n"), "    ").split("\n")
    return "\n".join(style(line, "cyan") for line in lines)


def fitted(text: str, room: int) -> str:
    """Cut a screen's middle down to so many lines. What comes last matters most."""
    lines, room = text.split("\n"), max(1, room)
    if len(lines) > room:
        lines = [line for line in lines if line.strip()]
    if len(lines) > room:
        lines = ["[...]", *lines[len(lines) - room + 1 :]]
    return "\n".join(lines)


def joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def say(*parts: str) -> None:
    """Print paragraphs. Click makes the colours work in older Windows consoles."""
    click.echo(joined(*parts), file=None if is_screen() and sys.platform == "win32" else sys.stdout)


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    path = path.absolute()
    return printable(str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path))


def typed(path: Path) -> str:
    return f'"{shown(path)}"' if " " in shown(path) else shown(path)


def backups(paths: Iterable[Path]) -> str:
    return "\n".join(f"An earlier file is kept as {shown(path)}" for path in paths)
