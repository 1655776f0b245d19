"""A program as the judge receives it: pieces of source that run in order, and helper files."""

import __future__

import ast
import marshal
import warnings
from dataclasses import dataclass, field, replace
from functools import lru_cache

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.mistakes import Mistake

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
# What Python's parser raises on a bad source, one nested too deeply included.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Piece:
    """A file or a notebook cell. Its label, such as "yacht.py" or "cell 4", is what errors show."""

    label: str
    text: str  # Plain Python, on the lines on which the student sees it.
    typed: str = ""  # What the student typed, if that is not plain Python.

    @property
    def shown(self) -> str:
        return self.typed or self.text


@dataclass(frozen=True)
class Statement:
    label: str
    line: int
    kind: type[ast.stmt]
    name: str  # Of the function or class that it defines, if any.
    code: bytes


@dataclass(frozen=True)
class Program:
    """Every piece compiles. `doubts` are the remarks that call for an instructor's eye."""

    pieces: tuple[Piece, ...]
    files: dict[str, str] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    data: dict[str, bytes] = field(default_factory=dict)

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
    def texts(self) -> dict[str, str]:
        return self.files | {piece.label: piece.text for piece in self.pieces}

    def with_text(self, label: str, text: str) -> "Program":
        """The same program with one of `texts` replaced. Raises one of PARSE_ERRORS if the new
        text does not compile."""
        parse(text)
        if all(piece.label != label for piece in self.pieces):
            return replace(self, files=self.files | {label: text})
        pieces = (Piece(label, text) if each.label == label else each for each in self.pieces)
        return replace(self, pieces=tuple(pieces))

    def quote(self, label: str, line: int) -> str:
        lines = self.texts.get(label, "").split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def statements(self) -> list[Statement]:
        return [statement for piece in self.pieces for statement in compiled(piece)]


@lru_cache(maxsize=128)
def compiled(piece: Piece) -> list[Statement]:
    """Each top-level statement, compiled by itself. Compiling runs none of it.

    Annotations are never evaluated, as in Python 3.14, so the student's version cannot matter.
    """
    found, flags = [], __future__.annotations.compiler_flag
    with warnings.catch_warnings(action="ignore"):
        for node in ast.parse(piece.text).body:
            alone = ast.Module([node], [])
            code = compile(alone, piece.label, "exec", flags, dont_inherit=True, optimize=0)
            name = getattr(node, "name", "")
            found.append(Statement(piece.label, node.lineno, type(node), name, marshal.dumps(code)))
    return found


@lru_cache(maxsize=64)
def parse(text: str) -> ast.Module:
    """The tree of a source that compiles. Otherwise one of PARSE_ERRORS."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
        compile(tree, "<submission>", "exec", dont_inherit=True)
    return tree
