"""Read a Python file or a notebook as a program."""

import re
from dataclasses import replace

from ..errors import UnreadableError
from ..text import shorten
from .definitions import hidden_by_stub
from .limits import LARGEST_CODE, too_large
from .notebook import is_notebook, read_notebook
from .program import PARSE_ERRORS, Piece, Program
from .syntax import syntax_problem

# What a notebook's export leaves in a file, or a student copies from a terminal.
SHELL_LINE = re.compile(r"(\s*)(?:! *[\w./]|%+[a-z]|(?:pip3?|conda) install ).*")
MOST_SHELL_LINES = 20


def read_program(name: str, text: str, functions: tuple[str, ...]) -> Program:
    """`functions` are the kata's. Raises UnreadableError if the text is too long, or not Python."""
    if is_notebook(name, text):
        return read_notebook(name, text, functions)
    if len(text) > LARGEST_CODE:
        raise UnreadableError(too_large(name, len(text), LARGEST_CODE))
    try:
        piece, remarks = without_shell_lines(Piece(name, text))
    except PARSE_ERRORS as error:
        raise UnreadableError(syntax_problem(name, error, text)) from None
    remarks += hidden_by_stub([piece], functions)
    return Program((piece,), remarks=tuple(remarks), doubts=tuple(remarks))


def without_shell_lines(piece: Piece) -> tuple[Piece, list[str]]:
    """A piece that compiles, and a remark on each line left out. Only a line that Python itself
    rejects is touched, so `%sides` at the start of a continued line stays."""
    remarks: list[str] = []
    while True:
        try:
            piece.check_syntax()
        except SyntaxError as error:
            lines = piece.text.split("\n")
            number = min(error.lineno or 1, len(lines))
            shell_line = SHELL_LINE.fullmatch(lines[number - 1])
            if not shell_line or len(remarks) == MOST_SHELL_LINES:
                raise
            lines[number - 1] = f"{shell_line[1]}pass"
            piece = replace(piece, text="\n".join(lines), typed=piece.shown)
            quote = shorten(shell_line[0].strip(), 60)
            remarks.append(f"{piece.label}, line {number} was skipped: `{quote}` is not Python.")
        else:
            return piece, remarks
