"""A kata as an nbgrader source notebook, made from the kata's own files."""

import ast
import inspect
import json
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dice_dojo.export import examples
from dice_dojo.export.templating import render
from dice_dojo.kit import pages
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.sections import sections
from dice_dojo.platforms.nbgrader.cells import HIDDEN_REGIONS, REFLECTION, SET_UP, graded_source
from dice_dojo.text import figure, plural

Cell = dict[str, Any]
REFLECTION_POINTS = 1
FIXED = {"editable": False, "deletable": False}


def graded_id(stage: Stage) -> str:
    return f"graded-{stage.id}"


def cell(kind: str, name: str, source: str, **metadata: Any) -> Cell:
    outputs: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    lines = source.strip("\n").splitlines(keepends=True)
    return {"cell_type": kind, "id": name[:64], "metadata": metadata, "source": lines, **outputs}


def marked(kind: str, name: str, source: str, solution: bool, points: float | None = None) -> Cell:
    graded = points is not None
    marks = {"grade": graded, "grade_id": name, "locked": not solution, "solution": solution}
    worth = {"points": points} if graded else {}
    return cell(kind, name, source, nbgrader={**marks, **worth, "schema_version": 3, "task": False})


def with_large_symbols(markdown: str) -> str:
    """Symbols, such as the faces of dice, are too small to read at the size of the text."""
    symbols = "".join(sorted({c for c in markdown if unicodedata.category(c) == "So"}))
    if not symbols:
        return markdown
    span = '<span style="font-size: 2.2em; line-height: 1; white-space: nowrap">{}</span>'
    run = f"[{symbols}](?: ?[{symbols}])+"
    return re.sub(run, lambda match: span.format(match[0].replace(" ", "")), markdown)


def answer_source(kata: Kata, name: str, lead: str) -> str:
    """The stub's definition. Its last placeholder is the region that nbgrader clears, and there
    the reference defines it again."""
    solved = sections(kata.reference, kata.functions)[name]
    given = {ast.dump(node) for node in ast.parse(kata.stub).body}
    lines = solved.text.split("\n")
    for node in reversed(ast.parse(solved.text).body):
        if ast.dump(node) in given or isinstance(node, ast.Expr):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            del lines[first - 1 : node.end_lineno]
    reference = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).strip()
    stub = kata.stub_sections[name].definition.rstrip()
    before, placeholder, after = stub.rpartition("raise NotImplementedError")
    if not placeholder or "\n" in after:
        before = f"{stub}\n    "
    margin = before.rpartition("\n")[2]
    region = f"### BEGIN SOLUTION\n{margin}raise NotImplementedError\n\n\n{reference}\n"
    return f"{lead}{before}{region}{margin}### END SOLUTION"


def trial(example: str) -> str:
    call, _, error = example.partition(" raises ")
    if error:
        return f"print(error_from(lambda: {call}))  # should be {error}"
    test: Any = ast.parse(example, mode="eval").body
    call = ast.get_source_segment(example, test.left) or ""
    wanted = example.removeprefix(call).strip().removeprefix("== ")
    if isinstance(test.comparators[0], ast.Call):
        return f"print({example})  # should be True"
    if isinstance(test.comparators[0], ast.Attribute):  # An IntEnum would print as a bare number.
        call = f"repr({call})"
    return f"print({call})  # should be {wanted}"


def stage_cells(kata: Kata, stage: Stage, points: float, kit: Path | None) -> Iterator[Cell]:
    new = kata.introduced_by(stage)
    task = [f"## {pages.heading(kata, stage)}", stage.task]
    for name in (name for name in stage.functions if name not in new):
        home = next(n for n, each in enumerate(kata.stages, 1) if name in each.functions)
        task.append(f"Change `{name}` in its cell in stage {home}, and run that cell again.")
    yield cell("markdown", f"task-{stage.id}", "\n\n".join(task), **FIXED)
    for name in new:
        lead = ""
        if name != kata.functions[0]:  # What leads up to the first has a cell of its own.
            lead = re.sub(f"(?m)^from {kata.name} import .*\n", "", kata.stub_sections[name].lead)
            lead = re.sub(r"\n{4,}", "\n\n\n", lead)
        yield marked("code", f"answer-{name}", answer_source(kata, name, lead), solution=True)
    trials = "\n".join(map(trial, stage.examples))
    yield cell("code", f"try-{stage.id}", f"# Try it: run this cell. [dojo]\n{trials}")
    yield cell("markdown", f"hints-{stage.id}", "\n\n".join(pages.folded_hints(stage)), **FIXED)
    worth = "1 point" if points == 1 else f"{figure(points)} points"
    worth = worth if points else "no points, as this stage is optional"
    graded = graded_source(kata.name, stage.id, kit, worth)
    yield marked("code", graded_id(stage), graded, solution=False, points=points)


def source_notebook(kata: Kata, extensions: bool = False, kit: Path | None = None) -> str:
    """Extension stages are worth no points unless asked for. `kit` is where marking finds the
    kata, when it is not a built-in one."""
    listed = {stage.id: list(stage.examples) for stage in kata.stages}
    checker = textwrap.indent(inspect.getsource(examples.problem_with), "    ")
    setup = render(
        "setup_cell.py",
        heading=SET_UP,
        checker=checker,
        examples=json.dumps(listed, indent=4, ensure_ascii=False),
    )
    given = re.sub(r'(?s)\A""".*?"""', "", kata.stub_sections[kata.functions[0]].lead)
    more = plural(
        len(kata.stages) - len(kata.core), "extension" if extensions else "optional extension"
    )
    how = render(
        "how_to_work.md",
        stages=plural(len(kata.core), "stage"),
        extensions=f", then {more}" * (kata.stages != kata.core),
    )
    cells = [
        cell("markdown", "rules", with_large_symbols(kata.rules), **FIXED),
        cell("markdown", "how", how, **FIXED),
        cell("code", "set-up", setup, jupyter={"source_hidden": True}, **FIXED),
        *([cell("code", "given", given)] if given.strip() else []),
    ]
    for stage in kata.stages:
        points = stage.points if extensions or not stage.extension else 0
        cells += stage_cells(kata, stage, points, kit)
    question = f"## Reflection\n\n{kata.manifest.reflection}\n\nAnswer in the cell below."
    cells.append(cell("markdown", "question", question, **FIXED))
    cells.append(marked("markdown", REFLECTION, "Any thoughtful answer.", True, REFLECTION_POINTS))
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def released_text(notebook: str) -> str:
    """The text of a source notebook that is left once nbgrader has cleared its marked regions."""
    sources = ("".join(each["source"]) for each in json.loads(notebook)["cells"])
    return "\n".join(HIDDEN_REGIONS.sub("", source) for source in sources)
