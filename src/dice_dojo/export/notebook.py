"""A kata as an nbgrader source notebook, made from the kata's own files."""

import ast
import base64
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dice_dojo.core.program import lines_of
from dice_dojo.core.transcripts import session_lines, session_steps
from dice_dojo.export.common import (
    CHECKER_PACKAGE,
    checker_archive,
    public_stage,
    render,
    table_name,
)
from dice_dojo.kit import pages
from dice_dojo.kit.examples import Example
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.sections import sections
from dice_dojo.platforms import nbgrader_cells as stored
from dice_dojo.text import figure, plural

Cell = dict[str, Any]
PLACEHOLDER = "raise NotImplementedError"
REFLECTION_POINTS = 1
REFLECTION_NOTE = "At the end are a question to answer in words, and"  # From how_to_work.md.
FIXED = {"editable": False, "deletable": False}
RUN_ON = ["raises-exception"]  # With this tag on a cell that fails, Run All goes on.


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
    nbgrader = {**marks, **worth, "schema_version": 3, "task": False}
    return cell(kind, name, source, nbgrader=nbgrader, tags=RUN_ON if kind == "code" else [])


def with_large_symbols(markdown: str) -> str:
    """Symbols, such as the faces of dice, are too small to read at the size of the text."""
    symbols = "".join(sorted({c for c in markdown if unicodedata.category(c) == "So"}))
    if not symbols:
        return markdown
    span = '<span style="font-size: 2.2em; line-height: 1; white-space: nowrap">{}</span>'
    run = f"[{symbols}](?: ?[{symbols}])+"
    return re.sub(run, lambda match: span.format(match[0].replace(" ", "")), markdown)


def given_source(kata: Kata) -> str:
    """What leads up to the stub's first function, without the file's docstring."""
    if not kata.functions:
        return ""
    return re.sub(r'(?s)\A""".*?"""', "", kata.stub_sections[kata.functions[0]].lead).strip()


def answer_source(kata: Kata, name: str) -> str:
    """The stub's definition. Its last placeholder is the region that nbgrader clears, and there
    the reference defines it again."""
    stub = kata.stub_sections[name].definition.rstrip()
    before, placeholder, after = stub.rpartition(PLACEHOLDER)
    if not placeholder or "\n" in after:
        before = f"{stub}\n    "
    margin = before.rpartition("\n")[2]
    region = f"### BEGIN SOLUTION\n{margin}{PLACEHOLDER}\n\n\n{solution(kata, name)}\n"
    return f"{lead_up_to(kata, name)}{before}{region}{margin}### END SOLUTION"


def lead_up_to(kata: Kata, name: str) -> str:
    if name == kata.functions[0]:  # That has a cell of its own.
        return ""
    lead = re.sub(f"(?m)^from {kata.name} import .*\n", "", kata.stub_sections[name].lead)
    return without_gaps(lead)


def solution(kata: Kata, name: str) -> str:
    """The reference's section, without what the stub gives already."""
    text = sections(kata.reference, kata.functions)[name].text
    given = {ast.dump(node) for node in ast.parse(kata.stub).body}
    lines = text.split("\n")
    for node in reversed(ast.parse(text).body):
        if ast.dump(node) in given or isinstance(node, ast.Expr):
            del lines[lines_of(node).start - 1 : node.end_lineno]
    return without_gaps("\n".join(lines)).strip()


def without_gaps(source: str) -> str:
    return re.sub(r"\n{4,}", "\n\n\n", source)


def trial(example: Example) -> str:
    """A line that prints what the student's code gives for the example."""
    if example.relation == "session":
        return session_trial(example)
    if example.relation == "prints":
        return f"{example.call}  # should print what the task shows"
    if example.raises:
        return f"print(error_from(lambda: {example.call}))  # should be {example.expected}"
    expected = ast.parse(example.expected, mode="eval").body
    if isinstance(expected, ast.Call):
        return f"print({example.text})  # should be True"
    call, wanted = example.call, example.expected
    if isinstance(expected, ast.Attribute):  # An IntEnum would print as a bare number.
        call = f"repr({call})"
    if example.relation not in ("==", "is"):
        wanted = f"{example.relation} {wanted}"
    return f"print({call})  # should be {wanted}"


def session_trial(example: Example) -> str:
    lines = []
    for line, step in zip(session_lines(example.text), session_steps(example.text), strict=True):
        _, value, error = step
        if error:
            lines.append(
                f"print(error_from(lambda: exec({line!r}, globals())))  # should be {error}"
            )
        elif value is not None:
            lines.append(f"print(repr({line}))  # should be {value!r}")
        else:
            lines += line.split("\n")
    return "\n    ".join(lines)


def stage_cells(kata: Kata, stage: Stage, points: float, kit: Path | None) -> Iterator[Cell]:
    new = kata.introduced_by(stage)
    task = [f"## {pages.heading(kata, stage)}", stage.task, *pages.rules_of(stage)]
    if not all(example.is_comparison or example.raises for example in stage.public_examples):
        task.append(pages.examples_of(stage))
    for name in (name for name in stage.functions if name not in new):
        home = next(n for n, each in enumerate(kata.stages, 1) if name in each.functions)
        task.append(f"Change `{name}` in its cell in stage {home}, and run that cell again.")
    yield cell("markdown", f"task-{stage.id}", "\n\n".join(task), **FIXED)
    for name in new:
        yield marked("code", f"answer-{name}", answer_source(kata, name), solution=True)
    if not kata.functions and stage == kata.stages[0]:
        script = f"### BEGIN SOLUTION\n{kata.reference.strip()}\n### END SOLUTION"
        yield marked("code", "answer-script", script, solution=True)
    if tried := [example for example in stage.public_examples if example.relation != "run"]:
        trials = "".join(f"\n    {trial(example)}" for example in tried)
        try_it = f'# Try it: run this cell. [dojo]\nwith trying("{stage.id}"):{trials}'
        yield cell("code", f"try-{stage.id}", try_it, tags=RUN_ON)
    if stage.hints:
        hints = "\n\n".join(pages.folded_hints(stage))
        yield cell("markdown", f"hints-{stage.id}", hints, **FIXED)
    worth = "1 point" if points == 1 else f"{figure(points)} points"
    worth = worth if points else "no points, as this stage is optional"
    graded = stored.graded_source(kata.name, stage.id, kit, worth)
    yield marked("code", graded_id(stage), graded, solution=False, points=points)


def set_up_source(kata: Kata, optional: list[Stage], table: str | None) -> str:
    """The checker is one long line. Not every program folds a cell, and it would fill screens."""
    code = render(
        "set_up.py",
        package=CHECKER_PACKAGE,
        archive=base64.b64encode(checker_archive()).decode(),
        name=kata.name,
        stages=[vars(public_stage(stage)) for stage in kata.stages],
        optional=[stage.id for stage in optional],
        table=table,
    )
    return f"{stored.SET_UP}\nexec({code!r}, {{}})"


def opening_cells(kata: Kata, optional: list[Stage], table: str | None) -> Iterator[Cell]:
    count = len(kata.stages) - len(kata.core)
    more = plural(count, "optional extension" if optional else "extension") if count else ""
    stages = plural(len(kata.core), "stage")
    is_script = any(not stage.functions for stage in kata.stages)
    how = render("how_to_work.md", stages=stages, extensions=more, table=table, is_script=is_script)
    yield cell("markdown", "rules", with_large_symbols(kata.rules), **FIXED)
    yield cell("markdown", "how", how, **FIXED)
    set_up = set_up_source(kata, optional, table)
    yield cell("code", "set-up", set_up, jupyter={"source_hidden": True}, **FIXED)
    if given := given_source(kata):
        yield cell("code", "given", given)


def closing_cells(kata: Kata) -> Iterator[Cell]:
    heading = stored.REFLECTION_HEADING
    question = render("reflection.md", heading=heading, question=kata.manifest.reflection)
    yield cell("markdown", "question", question, **FIXED)
    yield marked("markdown", stored.REFLECTION, "Any thoughtful answer.", True, REFLECTION_POINTS)
    yield cell("markdown", "closing", render("closing.md", heading=stored.CLOSING_HEADING), **FIXED)
    yield cell("code", "summary", f"{stored.SUMMARY}\ncheck_all()", **FIXED)


def source_notebook(
    kata: Kata, extensions: bool = False, kit: Path | None = None, level: str = "verdict"
) -> str:
    """Extension stages are worth no points unless asked for. `kit` is where marking finds the
    kata, when it is not a built-in one. `level` is that of the self-check."""
    optional = [stage for stage in kata.stages if stage.extension and not extensions]
    cells = list(opening_cells(kata, optional, None if level == "examples" else table_name(kata)))
    for stage in kata.stages:
        cells += stage_cells(kata, stage, 0 if stage in optional else stage.points, kit)
    cells += closing_cells(kata)
    metadata = {
        "dice_dojo": {"format": 1},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def student_notebook(kata: Kata, level: str) -> str:
    """What nbgrader would release, for a class that does not use nbgrader."""
    notebook = json.loads(source_notebook(kata, level=level))
    reflection = ("question", stored.REFLECTION)  # Only an nbgrader course gives marks for it.
    notebook["cells"] = [each for each in notebook["cells"] if each["id"] not in reflection]
    for each in notebook["cells"]:
        each["metadata"].pop("nbgrader", None)
        source = stored.HIDDEN_REGIONS.sub(placeholder_for, "".join(each["source"]))
        each["source"] = source.replace(REFLECTION_NOTE, "At the end is").splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def placeholder_for(region: re.Match[str]) -> str:
    margin = region[0].partition("#")[0]
    return f"{margin}{PLACEHOLDER}()" if region[1] == "SOLUTION" else ""


def released_text(notebook: str) -> str:
    """The text of a source notebook that is left once nbgrader has cleared its marked regions."""
    sources = ("".join(each["source"]) for each in json.loads(notebook)["cells"])
    return "\n".join(stored.HIDDEN_REGIONS.sub("", source) for source in sources)
