"""A notebook's cells, read as JSON, and each as plain Python."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.content import magic_in
from dice_dojo.kit.given import GIVEN_NAMES
from dice_dojo.kit.sections import first_line
from dice_dojo.sandbox.compiling import parse
from dice_dojo.sandbox.inside.jupyter import LINE_MAGICS
from dice_dojo.sandbox.program import Piece

RUNS_ITS_BODY = ("time", "capture", "prun")  # Among the notebook's own names.


def is_notebook(name: str, text: str) -> bool:
    """The content decides. The name only tells a damaged notebook from something else."""
    if re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"', text):
        return True
    looks_like_python = re.search(r"(?m)^(def|class|import|from) ", text[: sizes.CODE])
    return name.lower().endswith(".ipynb") and not looks_like_python


def cells_of(name: str, text: str) -> list[dict[str, Any]]:
    """The cells, each with its `source` as one text."""
    try:
        notebook = json.loads(text, strict=False)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        found = []
        for cell in cells:
            source = "".join(cell.get("source") or cell.get("input") or "")
            found.append({**cell, "source": re.sub(r"\r+\n?", "\n", source)})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableError(
            f"{name} is not a whole notebook: it was cut short or damaged. "
            "Save it again from Jupyter, and hand that in."
        ) from None
    return found


def python_in(source: str) -> str:
    """The code that a kernel would run for a cell, on the same lines. It may still not parse."""
    with suppress(SyntaxError):
        parse(source)
        return source
    from dice_dojo.intake.magics import as_python

    alone = re.fullmatch(r"(\w+) .*", source.strip())
    if alone and alone[1] in LINE_MAGICS:
        source = source.replace(alone[1], f"%{alone[1]}", 1)  # Alone in a cell, it needs no sign.
    python = as_python(source)
    match cell_magic(python):
        case (name, _, body) if name in RUNS_ITS_BODY:
            return "\n" * python.count("\n") + python_in(body)
    return python


def cell_magic(python: str) -> tuple[str, ...]:
    """The name, the rest of the first line and the body, if a cell starts with `%%`."""
    if not python.lstrip().startswith("get_ipython().run_cell_magic("):
        return ()
    return magic_in(parse(python).body[0])


def students_part(piece: Piece) -> Piece:
    """What a student has added to one of our cells, on the same lines."""
    lines = piece.text.split("\n")
    for node in filter(is_ours, piece.tree.body):
        for index in range(first_line(node) - 1, node.end_lineno or node.lineno):
            lines[index] = ""
    return replace(piece, text="\n".join(lines), typed=piece.shown)


def is_ours(statement: ast.stmt) -> bool:
    """Whether a statement in one of our cells shows an example or belongs to the self-check."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name in GIVEN_NAMES
        case ast.ImportFrom(str(module)):
            return module.startswith("dice_dojo")
        case ast.Expr(ast.Call(ast.Name("print" | "exec"))):
            return True
    return any(isinstance(n, ast.Name) and n.id in GIVEN_NAMES for n in ast.walk(statement))
