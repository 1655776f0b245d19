"""Read the code of a notebook as JSON, without Jupyter and without a kernel."""

import ast
import json
import re
from pathlib import PurePosixPath
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.intake import sizes
from dice_dojo.intake.content import defines, syntax_problem, written_functions
from dice_dojo.kit.given import OUR_CELL
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.sections import first_line
from dice_dojo.sandbox.program import DEFINITIONS, IMPORTS, PARSE_ERRORS, Piece, Program, parse

CELL_MAGIC = re.compile(r"\s*(?:#.*\s+)*%%(\w+)(.*)")
RUNS_ITS_BODY = {"time", "timeit", "capture", "prun", "writefile", "file", "python", "python3"}
MAGIC_LINE = re.compile(r"(\s*)(?:[\w, ]+=\s*)?[%!].*|(\s*)(?:\?.*|[\w.]+\?\??\s*)")
TIMED_LINE = re.compile(r"(\s*)%time\s+(.*)")
RUN_LINE = re.compile(r"%run +(?:-i +)?(?:\./)?([A-Za-z_]\w*)(?:\.py)? *")
BARE_MAGIC = re.compile(r"(\s*)(?:pip|conda|cd|ls|cat|matplotlib|load_ext) [^=]*")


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


def without_magics(text: str) -> tuple[str, ast.Module]:
    """Blank IPython's own lines, keeping the line numbers. Only a line that Python itself rejects
    is touched, so `% 6` at the start of a continued line stays."""
    lines = text.split("\n")
    for _ in range(100):
        try:
            return "\n".join(lines), parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if timed := TIMED_LINE.fullmatch(lines[at]):
                lines[at] = timed[1] + timed[2]
            elif run := RUN_LINE.fullmatch(lines[at]):
                lines[at] = f"from {run[1]} import *"
            elif magic := MAGIC_LINE.fullmatch(lines[at]) or BARE_MAGIC.fullmatch(lines[at]):
                lines[at] = next(group for group in magic.groups() if group is not None) + "pass"
                if not lines[at][0].isspace():
                    lines[at] = ""
            else:
                raise
    raise SyntaxError("too many lines are not Python")


def unindented(text: str) -> str:
    """IPython takes the first line's indentation off a whole cell."""
    margin = re.match(r"\s*?([ \t]*)(?=\S)", text)
    return re.sub(f"(?m)^{margin[1]}", "", text) if margin and margin[1] else text


def only_definitions(text: str, tree: ast.Module) -> str:
    """What a student has added to a cell of our examples, on the same lines."""
    lines = text.split("\n")
    kept = [""] * len(lines)
    for node in tree.body:
        if isinstance(node, DEFINITIONS + IMPORTS):
            first = first_line(node) - 1
            kept[first : node.end_lineno] = lines[first : node.end_lineno]
    return "\n".join(kept)


def read_notebook(name: str, text: str, kata: Kata) -> tuple[Program, list[str]]:
    """The program, and the error of each cell that holds part of the answer but does not parse."""
    pieces, remarks, doubts, broken = [], [], [], []
    files: dict[str, str] = {}
    cells = cells_of(name, text)
    size = sum(len(cell["source"]) for cell in cells if cell.get("cell_type") == "code")
    if size > sizes.CODE:
        raise UnreadableError(sizes.too_large(f"The code in {name}", size, sizes.CODE))
    prose = []
    for number, cell in enumerate(cells, 1):
        label, source = f"cell {number}", cell["source"]
        answers = defines(source, kata.functions)
        is_code = cell.get("cell_type") == "code"
        ours = None if answers else OUR_CELL.search(source)
        if (ours and ours[1] != "Try it") or not (is_code or answers):
            continue
        written_to, appends = "", False
        if magic := CELL_MAGIC.match(source):
            if magic[1] not in RUNS_ITS_BODY:
                continue
            source = "\n" * magic[0].count("\n") + source[magic.end() :]
            written_to = "".join(magic[2].split()[-1:]) if magic[1] in ("writefile", "file") else ""
            appends = bool({"-a", "--append"} & set(magic[2].split()))
            if written_to and not written_to.endswith(".py") and not answers:
                continue
        if not is_code:
            source = re.sub(r"(?m)^\s*?```.*$", "", source)
        try:
            source, tree = without_magics(unindented(source))
        except PARSE_ERRORS as error:
            problem = syntax_problem(label, error)
            if is_code:
                remarks.append(f"{problem} The cell was skipped.")
            if answers and is_code:
                broken.append(f"{name}, {problem}")
            if is_code and re.search(r"(?m)^\s*(def|class|import|from) |^\w+\s*=", source):
                doubts.append(remarks[-1])
            continue
        if ours:
            source = only_definitions(source, tree)
        if is_code and source.strip():
            pieces.append(Piece(label, source))
        elif len(source) <= sizes.CODE and any(isinstance(n, DEFINITIONS) for n in tree.body):
            prose.append(Piece(label, source))
        module = PurePosixPath(written_to.replace("\\", "/"))
        if module.stem.isidentifier():
            filename = f"{module.stem}.py"
            files[filename] = files.get(filename, "") * appends + source
    pieces, remarks = with_prose(pieces, prose, remarks, kata)
    return Program(tuple(pieces), files, tuple(remarks), tuple(doubts)), broken


def with_prose(
    pieces: list[Piece], prose: list[Piece], remarks: list[str], kata: Kata
) -> tuple[list[Piece], list[str]]:
    """A Markdown cell counts as code when it holds a function that no code cell has written."""
    written = written_functions(pieces, kata)
    rescued = [piece for piece in prose if written_functions([piece], kata) - written]
    notes = [f"{piece.label} is not a code cell, but it was read as code." for piece in rescued]
    return [*pieces, *rescued], [*remarks, *notes]
