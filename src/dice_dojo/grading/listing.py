"""A student's code as highlighted HTML, and the comments that markers made on its lines."""

import base64
import html
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from dice_dojo.core.given import OUR_CELL
from dice_dojo.core.program import Program
from dice_dojo.text import printable

LONGEST = 50_000
Place = tuple[str, int]  # A file or a cell, and a line in it.


@dataclass(frozen=True)
class LineComment:
    label: str  # Empty for the first file.
    line: int
    text: str
    quote: str = ""  # The line's code, where it is known.
    is_current: bool = True  # Whether it was made for the work that is marked now.

    @property
    def where(self) -> str:
        return f"{self.label}, line {self.line}" if self.label else f"line {self.line}"


@dataclass(frozen=True)
class Listing:
    """It is held compressed, as it would otherwise be half of the memory that a student takes."""

    packed: str = ""

    @classmethod
    def of(cls, texts: dict[str, str]) -> "Listing":
        files, room = {}, LONGEST
        for label, text in texts.items():
            if text.strip() and room > 0 and not is_our_cell(text):
                shown = printable(text[:room].rstrip())
                if len(text) > room:
                    shown += "\n# The rest is not shown."
                files[label] = html_lines(shown)
                room -= len(text)
        return cls(base64.b64encode(zlib.compress(json.dumps(files).encode())).decode())

    @classmethod
    def of_program(cls, program: Program) -> "Listing":
        texts = {piece.label: piece.shown for piece in program.pieces}
        return cls.of(texts | {name: t for name, t in program.files.items() if name not in texts})

    def files(self) -> dict[str, list[str]]:
        """Each line of each file or cell, as HTML. page.html has the colours."""
        if not self.packed:
            return {}
        files: dict[str, list[str]] = json.loads(zlib.decompress(base64.b64decode(self.packed)))
        return files

    def texts(self) -> dict[str, str]:
        return {label: as_text("\n".join(lines)) for label, lines in self.files().items()}

    def code_at(self, label: str, line: int) -> str | None:
        lines = self.files().get(label, [])
        return as_text(lines[line - 1]).strip() if 1 <= line <= len(lines) else None

    def placed(self, comments: Iterable[LineComment]) -> tuple[LineComment, ...]:
        """Each with its file and code. One whose line may have moved is no longer current."""
        found = []
        for comment in comments:
            first = next(iter(self.files()), "")
            label = comment.label or ("" if first.startswith("cell ") else first)
            code = self.code_at(label, comment.line)
            if comment.is_current and code is not None and comment.quote in ("", code):
                found.append(LineComment(label, comment.line, comment.text, code))
            else:
                found.append(replace(comment, is_current=False))
        return tuple(found)


def is_our_cell(text: str) -> bool:
    """Whether the notebook came with this cell, and the student has defined nothing in it."""
    return bool(OUR_CELL.search(text)) and not re.search(r"(?m)^(def|class) ", text)


def html_lines(text: str) -> list[str]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    coloured = highlight(text + "\n", PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return coloured.split("\n")[:-1]


def as_text(coloured: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", coloured))


def with_comments(code: str, label: str, comments: Iterable[LineComment]) -> str:
    """The code with each comment at the end of its line, so that no line number changes."""
    lines = code.split("\n")
    for comment in comments:
        at = comment.line - 1
        is_here = comment.is_current and comment.label == label and at < len(lines)
        if is_here and lines[at].strip() == comment.quote and not comment.quote.endswith("\\"):
            lines[at] += f"  # <-- {printable(' '.join(comment.text.split()))}"
    return "\n".join(lines)
