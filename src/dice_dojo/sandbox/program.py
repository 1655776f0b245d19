"""A program as the judge receives it: pieces of source that run in order, and the files around."""

import ast
from dataclasses import dataclass, field, replace

from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.sandbox.compiling import PARSE_ERRORS, Statement, compiled, parse

__all__ = ["PARSE_ERRORS", "Piece", "Program", "Statement", "parse"]


@dataclass(frozen=True)
class Piece:
    """A file or a notebook cell. Its label, such as "yacht.py" or "cell 4", is what errors show."""

    label: str
    text: str  # Plain Python, on the lines on which the student sees it.
    typed: str = ""  # What the student typed, if that differs.
    is_cell: bool = False
    # For code that Jupyter would not run at all: the functions that it is run for.
    supplies: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        return self.typed or self.text

    @property
    def tree(self) -> ast.Module:
        return parse(self.text)

    def statements(self) -> list[Statement]:
        """Raises one of PARSE_ERRORS if the text does not compile."""
        return compiled(self.label, self.text, self.is_cell)


@dataclass(frozen=True)
class Program:
    """Every piece compiles. A file is named by its path, with `/`, from the top folder."""

    pieces: tuple[Piece, ...]
    files: dict[str, str] = field(default_factory=dict)  # The modules that it imports.
    remarks: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # For an instructor's eye, if a stage is lost.
    data: dict[str, bytes] = field(default_factory=dict)  # Every other file that comes along.
    folder: str = ""  # Where it runs, among those files.
    written: dict[str, str] = field(default_factory=dict)  # The files that its cells will write.

    @classmethod
    def of(cls, label: str, text: str) -> "Program":
        return cls((Piece(label, text),))

    @classmethod
    def of_reference(cls, kata: Kata) -> "Program":
        return cls.of(kata.filename, kata.reference)

    @classmethod
    def of_mistake(cls, kata: Kata, mistake: Mistake) -> "Program":
        """The reference, with the mistake's definitions in place of its own."""
        pieces = (Piece("start", "from reference import *"), Piece(mistake.id, mistake.source))
        return cls(pieces, {"reference.py": kata.reference})

    @property
    def is_notebook(self) -> bool:
        return any(piece.is_cell for piece in self.pieces)

    @property
    def texts(self) -> dict[str, str]:
        """The Python code under each label."""
        return self.files | {piece.label: piece.text for piece in self.pieces}

    def with_text(self, label: str, text: str) -> "Program":
        """The same program with one of `texts` replaced. Raises one of PARSE_ERRORS if the new
        text does not compile."""
        labels = [piece.label for piece in self.pieces]
        if label not in labels:
            Piece(label, text).statements()
            return replace(self, files=self.files | {label: text})
        pieces, index = list(self.pieces), labels.index(label)
        pieces[index] = replace(pieces[index], text=text, typed="")
        pieces[index].statements()
        return replace(self, pieces=tuple(pieces))

    def quote(self, label: str, line: int) -> str:
        """A line as the student typed it."""
        shown = self.files | self.written | {piece.label: piece.shown for piece in self.pieces}
        lines = shown.get(label, "").split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def statements(self) -> list[Statement]:
        return [statement for piece in self.pieces for statement in piece.statements()]
