"""Read a Python file as a program."""

import ast
import re
import warnings
from dataclasses import replace

from dice_dojo.errors import UnreadableError
from dice_dojo.feedback.syntax import on_message
from dice_dojo.intake import sizes
from dice_dojo.intake.content import hidden_by_stub
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.compiling import PARSE_ERRORS
from dice_dojo.sandbox.names import statements_in
from dice_dojo.sandbox.program import Piece, Program
from dice_dojo.text import shorten

# What a notebook's export leaves in a file, or a student copies from a terminal.
SHELL_LINE = re.compile(r"(\s*)(?:! *[\w./]|%+[a-z]|(?:pip3?|conda) install ).*")
MOST_SHELL_LINES = 20


def read_script(name: str, text: str, kata: Kata) -> Program:
    """Raises UnreadableError if the text is too long, or is not Python."""
    if len(text) > sizes.CODE:
        raise UnreadableError(sizes.too_large(name, len(text), sizes.CODE))
    try:
        piece, remarks = without_shell_lines(Piece(name, text))
    except PARSE_ERRORS as error:
        raise UnreadableError(syntax_problem(name, error)) from None
    remarks += misplaced_line(piece)
    hidden = hidden_by_stub([piece], kata)
    return Program((piece,), remarks=(*remarks, *hidden), doubts=tuple(hidden))


def misplaced_line(piece: Piece) -> list[str]:
    """A remark on a line that compiles alone, as the judge runs it, but not where it stands."""
    for node in statements_in(piece.tree.body):
        if isinstance(node, ast.Global) or getattr(node, "module", "") == "__future__":
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(piece.text, piece.label, "exec", dont_inherit=True)
            except SyntaxError as error:
                place = f"{piece.label}, line {error.lineno}"
                return [f"{place} was passed over: {error.msg}. Python stops there. Remove it."]
            break
    return []


def without_shell_lines(piece: Piece) -> tuple[Piece, list[str]]:
    """A piece that compiles, and a remark on each line left out. Only a line that Python itself
    rejects is touched, so `%sides` at the start of a continued line stays."""
    remarks: list[str] = []
    while True:
        try:
            piece.statements()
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


def syntax_problem(label: str, error: Exception) -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return f"{label}: Python cannot read it as code. Save it as plain text."
    problem, _, pythons_advice = error.msg.partition(". ")
    if quote := (error.text or "").strip()[:80]:
        problem += f", in `{quote}`"
    fix = on_message(error.msg) or pythons_advice or "Correct that line."
    return f"{label}, line {error.lineno}: {problem}. {fix}"
