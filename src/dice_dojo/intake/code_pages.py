"""A source that Python would refuse for its encoding, and that the judge reads by a guess."""

import ast
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source

from dice_dojo.errors import UnreadableError
from dice_dojo.intake.content import is_docstring
from dice_dojo.intake.tree import Entry
from dice_dojo.sandbox.program import PARSE_ERRORS, Program, parse
from dice_dojo.text import encoding_of


def with_code_pages(program: Program, entry: Entry) -> Program:
    """Add a remark if Python would refuse this file: the program's own, or one of its modules."""
    try:
        data = entry.read()
    except UnreadableError:
        return program
    with suppress(SyntaxError, UnicodeError, LookupError):
        if "\0" not in decode_source(data).rstrip("\0"):
            return program
    encoding = encoding_of(data)
    remark = f"Python cannot read {entry.name} as it is saved. It was read as {encoding}."
    texts = [piece.text for piece in program.pieces]
    if entry.name in program.files:
        texts = [program.files[entry.name]]
    doubts = program.doubts
    is_unicode = encoding.lower().startswith(("utf-16", "utf-32"))
    if not is_unicode and any(map(works_with_accents, texts)):
        doubts += (f"{remark} That is a guess, on which its strings depend.",)
    return replace(
        program, remarks=(*program.remarks, f"{remark} Save it as UTF-8."), doubts=doubts
    )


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
