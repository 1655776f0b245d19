"""A source whose bytes Python would refuse, or would read otherwise than the judge does."""

import ast
from dataclasses import replace
from importlib.util import decode_source

from dice_dojo.errors import UnreadableError
from dice_dojo.intake.content import is_docstring
from dice_dojo.intake.tree import Entry
from dice_dojo.sandbox.compiling import PARSE_ERRORS, parse
from dice_dojo.sandbox.program import Program
from dice_dojo.text import encoding_of


def with_code_pages(program: Program, entry: Entry) -> Program:
    """Add a remark if Python would refuse this file, or find other strings in it. The file is the
    program's own, or one of its modules."""
    try:
        data = entry.read()
    except UnreadableError:
        return program
    pythons = as_python_reads(data)
    if pythons is not None and pythons.isascii():
        return program
    texts = [piece.text for piece in program.pieces]
    if entry.name in program.files:
        texts = [program.files[entry.name]]
    encoding = encoding_of(data)
    is_unicode = encoding.lower().startswith(("utf-16", "utf-32"))
    is_a_guess = not is_unicode and any(map(works_with_accents, texts))
    if pythons is None:
        cause, fix = f"Python cannot read {entry.name} as it is saved.", "Save it as UTF-8."
    elif is_a_guess and accents(pythons) != accents(data.decode(encoding, "replace")):
        cause = f"The coding line of {entry.name} gives Python other accents."
        fix = "Remove that line, and save it as UTF-8."
    else:
        return program
    remark, doubts = f"{cause} It was read as {encoding}.", program.doubts
    if is_a_guess:
        doubts += (f"{remark} That is a guess, on which its strings depend.",)
    return replace(program, remarks=(*program.remarks, f"{remark} {fix}"), doubts=doubts)


def as_python_reads(data: bytes) -> str | None:
    """None if Python refuses these bytes."""
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        return None
    return None if "\0" in text.rstrip("\0") else text


def accents(text: str) -> list[str]:
    return [character for character in text if not character.isascii()]


def works_with_accents(text: str) -> bool:
    """Whether a string that is more than shown has a character that a code page can change."""
    try:
        waiting: list[ast.AST] = [parse(text)]
    except PARSE_ERRORS:
        return False
    while waiting:
        match node := waiting.pop():
            case ast.Call(ast.Name("print" | "input")):
                pass
            case ast.Constant(str(value)) if not value.isascii():
                return True
            case _ if not is_docstring(node):
                waiting.extend(ast.iter_child_nodes(node))
    return False
