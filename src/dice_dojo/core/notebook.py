"""Read a notebook as a program: its code cells, in order, as "Run All" would run them.

IPython runs each cell as it was typed. The plain Python that is made of it here is for quoting
lines, for finding the kata's functions and for clues.
"""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent
from typing import Any

from ..errors import UnreadableError
from .definitions import (
    RUNS_ITS_BODY,
    defines,
    hidden_by_stub,
    magic_in,
    names_bound,
    written_functions,
)
from .given import GIVEN_NAMES, OUR_CELL
from .limits import LARGEST_CODE, too_large
from .program import DEFINITIONS, PARSE_ERRORS, Piece, Program, parse
from .syntax import CONFLICT_MARKER, MERGE_CONFLICT, syntax_problem


def is_notebook(name: str, text: str) -> bool:
    """The content decides. The name only tells a damaged notebook from something else."""
    if re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"', text):
        return True
    looks_like_python = re.search(r"(?m)^(def|class|import|from) ", text[:LARGEST_CODE])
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
        if CONFLICT_MARKER.search(text):
            raise UnreadableError(f"{name} {MERGE_CONFLICT} Use a text editor.") from None
        raise UnreadableError(
            f"{name} is not a whole notebook: it was cut short or damaged. "
            "Save it again from Jupyter, and hand that in."
        ) from None
    return found


def read_notebook(name: str, text: str, functions: tuple[str, ...]) -> Program:
    """Raises UnreadableError if it is damaged or too long, or its only answer is not Python."""
    code, prose = {}, {}
    for number, cell in enumerate(cells_of(name, text), 1):
        if cell.get("cell_type") == "code":
            code[f"cell {number}"] = cell["source"]
        elif defines(cell["source"], functions):
            prose[f"cell {number}"] = cell["source"]
    size = sum(map(len, [*code.values(), *prose.values()]))
    if size > LARGEST_CODE:
        raise UnreadableError(too_large(f"The code in {name}", size, LARGEST_CODE))
    cells, broken_answers = [], []
    for label, source in code.items():
        try:
            cells.append(read_cell(label, source))
        except PARSE_ERRORS as error:  # IPython will fail on it too, and go on with the next.
            cells.append(Piece(label, "", source, True, not OUR_CELL.search(source)))
            if defines(source, functions):
                broken_answers.append(syntax_problem(label, error, source))
    hidden = tuple(hidden_by_stub(cells, functions))
    program = Program(tuple(cells), remarks=hidden, doubts=hidden, written=files_written(cells))
    program = with_answers_outside_code(program, prose, functions)
    if broken_answers and not written_functions(program.pieces, functions):
        raise UnreadableError(f"{name}, {broken_answers[0]}")
    return program


def read_cell(label: str, source: str) -> Piece:
    """Raises one of PARSE_ERRORS. Of a cell of ours, only what the student has added is kept."""
    piece = Piece(label, python_in(source), source, is_cell=True, runs_as_typed=True)
    piece.check_syntax()
    if OUR_CELL.search(source):
        return piece.without([node for node in piece.tree.body if is_ours(node)])
    return piece


def python_in(source: str) -> str:
    """The code that a kernel would run for a cell, on the same lines. It may still not parse."""
    with suppress(SyntaxError):
        parse(source)
        return source
    from .ipython import as_python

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


def files_written(cells: list[Piece]) -> dict[str, str]:
    """What the `%%writefile` cells will have written."""
    files: dict[str, str] = {}
    for cell in cells:
        match cell_magic(cell.text):
            case ("writefile" | "file", line, body):
                words = [word for word in line.split() if word not in ("-a", "--append")]
                name = " ".join(words).strip("'\"").replace("\\", "/")
                appends = words != line.split()
                files[name] = files.get(name, "") + body if appends else body
    return files


def with_answers_outside_code(
    program: Program, prose: dict[str, str], functions: tuple[str, ...]
) -> Program:
    """A function that no code cell can give may stand in a Markdown cell, or in a file that a cell
    writes. That text is then run last, though Jupyter would not run it."""
    texts = [(label, without_fences(source)) for label, source in prose.items()]
    for label, text in reversed([*texts, *program.written.items()]):
        piece = Piece(label, text, is_cell=True)
        try:
            piece.check_syntax()
        except PARSE_ERRORS:
            continue
        found = written_functions([piece], functions) - written_functions(program.pieces, functions)
        if not found:
            continue
        fact = f"{', '.join(sorted(found))} is written in {label}, which is not a code cell."
        if names_imported(program).isdisjoint([*found, "*"]):
            remarks = (*program.remarks, f"{fact} It was run as one.")
            program = replace(program, pieces=(*program.pieces, piece), remarks=remarks)
        elif label in prose:
            program = replace(program, doubts=(*program.doubts, f"{fact} It was not run."))
    return program


def without_fences(markdown: str) -> str:
    return dedent(re.sub(r"(?m)^[ \t]*```.*$", "", markdown))


def names_imported(program: Program) -> set[str]:
    """The names that it gets in any other way than by `def` or `class`."""
    nodes = (node for piece in program.pieces for node in piece.tree.body)
    return {n for node in nodes if not isinstance(node, DEFINITIONS) for n in names_bound(node)}
