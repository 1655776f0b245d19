"""A program as the judge receives it: pieces of source that run in order, and the files around."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

# What Python's parser raises on a bad source, one nested too deeply included.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@lru_cache(maxsize=128)
def parse(text: str) -> ast.Module:
    """The tree, which callers share and must not change. Raises one of PARSE_ERRORS."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def statements_in(body: Sequence[ast.AST]) -> Iterator[ast.stmt]:
    """These statements and those in their blocks, but not those in a function or a class."""
    waiting = list(reversed(body))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (*DEFINITIONS, ast.expr)):
            waiting.extend(reversed(list(ast.iter_child_nodes(node))))


def lines_of(statement: ast.stmt) -> range:
    """The numbers of its lines, with those of any decorators."""
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return range(first, (statement.end_lineno or statement.lineno) + 1)


@dataclass(frozen=True)
class Piece:
    """A file or a notebook cell. Its label, such as "yacht.py" or "cell 4", is what errors show."""

    label: str
    text: str  # Plain Python, on the lines on which the student sees it.
    typed: str = ""  # What the student typed, if that differs.
    is_cell: bool = False
    runs_as_typed: bool = False  # Whether IPython is given `typed`, with its magics, or `text`.

    @property
    def shown(self) -> str:
        return self.typed or self.text

    @property
    def tree(self) -> ast.Module:
        return parse(self.text)

    def check_syntax(self) -> None:
        """Raises one of PARSE_ERRORS. Only the compiler sees a `return` outside a function."""
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if self.is_cell else 0
        with warnings.catch_warnings(action="ignore"):
            compile(self.text, self.label, "exec", flags, dont_inherit=True)

    def statements_at(self, line: int) -> list[ast.stmt]:
        """The top-level statement that has this line. With semicolons there are several."""
        return [node for node in self.tree.body if line in lines_of(node)]

    def without(self, statements: Sequence[ast.stmt]) -> "Piece":
        """The same piece, with blank lines in place of these top-level statements."""
        lines = self.text.split("\n")
        for statement in statements:
            for number in lines_of(statement):
                lines[number - 1] = ""
        return replace(self, text="\n".join(lines), typed=self.shown, runs_as_typed=False)


@dataclass(frozen=True)
class Program:
    """Every piece parses. A file is named by its path, with `/`, from the top folder."""

    pieces: tuple[Piece, ...]
    files: dict[str, str] = field(default_factory=dict)  # The modules that it imports.
    remarks: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # For the instructor, if a stage is lost.
    data: dict[str, bytes] = field(default_factory=dict)  # Every other file for the sandbox.
    folder: str = ""  # Where it runs, among those files.
    written: dict[str, str] = field(default_factory=dict)  # The files that its cells will write.
    prefers_constants: bool = False  # Whether it is given `YACHT` though it has `Category.YACHT`.

    @classmethod
    def of(cls, label: str, text: str) -> "Program":
        return cls((Piece(label, text),))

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
            Piece(label, text).check_syntax()
            return replace(self, files=self.files | {label: text})
        pieces, index = list(self.pieces), labels.index(label)
        pieces[index] = Piece(label, text, is_cell=pieces[index].is_cell)
        pieces[index].check_syntax()
        return replace(self, pieces=tuple(pieces))

    def quote(self, label: str, line: int) -> str:
        """A line as the student typed it."""
        shown = self.files | self.written | {piece.label: piece.shown for piece in self.pieces}
        lines = shown.get(label, "").split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""
