"""A kata's files, made from a solution and its `inputs.txt`, and made again when those change."""

import ast
import copy
import json
from contextlib import closing
from pathlib import Path
from typing import Any

import tomlkit

from dice_dojo import files
from dice_dojo.authoring.drawing import draw_lines
from dice_dojo.core.definitions import names_bound
from dice_dojo.core.limits import Limits
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.program import Program
from dice_dojo.core.transcripts import session_text
from dice_dojo.core.values import Raises
from dice_dojo.judge.listed import Solution, exception_classes
from dice_dojo.kit import inputs
from dice_dojo.kit.inputs import Case, ListedStage
from dice_dojo.kit.kata import Kata, functions_of, read
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.selfcheck.stages import PublicKata
from dice_dojo.text import title_of

Files = dict[Path, str | bytes]
IMPORTS_AND_ASSIGNMENTS = (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
SUITE = '''\
"""This stage's cases are in inputs.txt. You can add tests of your own below."""

import pytest

from dice_dojo.suite import listed_tests


@pytest.mark.parametrize("listed", listed_tests(__file__), ids=str)
def test_listed_cases(submission, listed):
    submission.check(listed.cases)
'''
KEPT_DECORATORS = ("classmethod", "dataclass", "property", "setter", "staticmethod")


def files_from_solution(kata: Kata, solution: Path, listing: Path) -> Files:
    """All the files of a new kata. Nothing is written."""
    source, text = read(solution), read(listing)
    stages, drawn = read_stages(listing, text, source, {})
    title = title_of(kata.name)
    script = [f"the script {kata.filename}" for stage in stages if not stage.functions]
    names = ", ".join([*functions_of(stages), *script[:1]])
    rules = ast.get_docstring(ast.parse(source)) or f"Write {names}."
    manifest = tomlkit.document()
    manifest.update(format=1, title=title, summary=rules.split("\n")[0].removesuffix("."))
    manifest.add(tomlkit.nl())
    made = derived_files(kata, source, stages, solution, manifest)
    for case in (case for stage in stages for case in stage.cases):
        made |= {
            kata.solutions / name: data for name, data in case.files_in(solution.parent).items()
        }
    return (
        made
        | drawn_file(kata, drawn)
        | {
            kata.reference_path: source,
            kata.inputs_path: text,
            kata.folder / kata.filename: stub(source, stages),
            kata.folder / "README.md": f"# {title}\n\n{rules}\n",
        }
    )


def changed_files(kata: Kata) -> Files:
    """The files that a change to inputs.txt or to the solution has put out of date."""
    known = inputs.read_drawn(kata.suites / inputs.DRAWN)
    stages, drawn = read_stages(kata.inputs_path, read(kata.inputs_path), kata.reference, known)
    manifest = tomlkit.parse(read(kata.manifest_path))
    made = derived_files(kata, kata.reference, stages, kata.reference_path, manifest)
    made |= drawn_file(kata, drawn)
    defined = {getattr(node, "name", "") for node in ast.parse(kata.stub).body}
    if not defined.issuperset(functions_of(stages)):
        made[kata.folder / kata.filename] = stub(kata.reference, stages)
    return {path: new for path, new in made.items() if not path.is_file() or read(path) != new}


def take_up_changes(kata: Kata) -> None:
    """Write those files, and remove the suites whose stage has gone or has a new number."""
    backups, old_suites = kata.root / ".dojo" / "backups", set(map(kata.suite, kata.stages))
    for path, content in changed_files(kata).items():
        files.write_with_backup(path, content, backups)
    fresh = Kata(kata.root, kata.name)
    for path in old_suites - set(map(fresh.suite, fresh.stages)):
        if path.is_file():
            files.back_up(path, backups)
            path.unlink()


def read_stages(
    path: Path, text: str, solution: str, known: dict[str, list[str]]
) -> tuple[list[ListedStage], dict[str, list[str]]]:
    """With the inputs of each `secret N:` line. Those that are `known` are not drawn again."""
    cases, drawn = inputs.read_cases(path, text), {}
    inputs.stages_of(cases, solution)  # A wrong name is told before the slow drawing.
    for case in cases:
        if case.draws:
            key = inputs.drawn_key(case)
            drawn[key] = known.get(key) or draw_lines(case)
    return inputs.stages_of(inputs.with_drawn(cases, drawn), solution), drawn


def drawn_file(kata: Kata, drawn: dict[str, list[str]]) -> Files:
    text = json.dumps({"format": 1, "lines": drawn}, indent=1) + "\n"
    return {kata.suites / inputs.DRAWN: text} if drawn else {}


def derived_files(
    kata: Kata, source: str, stages: list[ListedStage], solution_path: Path, manifest: Any
) -> Files:
    """kata.toml and a suite for each stage. The author's own keys and tests stay as they are."""
    examples = public_examples(kata, source, stages, solution_path)
    suites = {path.stem[len("test_01_") :]: read(path) for path in kata.suites.glob("test_*.py")}
    tables = manifest.setdefault("stages", tomlkit.aot())
    for number, table in reversed(list(enumerate(tables))):
        if table["id"] not in examples and "listed_tests" in suites.get(table["id"], ""):
            del tables[number]
    for stage in stages:
        if stage.id not in [table["id"] for table in tables]:
            tables.append({"id": stage.id, "title": title_of(stage.id), "points": 1})
        table = next(table for table in tables if table["id"] == stage.id)
        if table.get("functions") != stage.functions:
            table["functions"] = stage.functions
        table.setdefault("task", toml_text(task_of(stage, source)))
        if table.get("examples") != examples[stage.id]:
            table["examples"] = tomlkit.array().multiline(True)
            table["examples"].extend(map(toml_text, examples[stage.id]))
    made: Files = {kata.manifest_path: tomlkit.dumps(manifest)}
    for number, table in enumerate(tables, 1):
        made[kata.suites / f"test_{number:02}_{table['id']}.py"] = suites.get(table["id"], SUITE)
    return made


def toml_text(text: str) -> Any:
    return tomlkit.string(text, multiline="\n" in text)


def task_of(stage: ListedStage, source: str) -> str:
    """The docstring of the function or method that has the stage's name, or else of its first."""
    nodes = [
        n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef | ast.ClassDef)
    ]
    docstrings = {node.name: ast.get_docstring(node) for node in nodes}
    if not stage.functions:
        return "Make the script print what these examples show."
    first = stage.functions[0]
    return docstrings.get(stage.id) or docstrings[first] or f"Write `{first}`."


def public_examples(
    kata: Kata, source: str, stages: list[ListedStage], solution_path: Path
) -> dict[str, list[str]]:
    """By stage. Every case is tried, so that one which the solution cannot answer is told now."""
    names, program = PublicKata(kata.name, functions_of(stages)), Program.of(kata.filename, source)
    examples = {}
    with (
        ProcessRunner(Limits()) as runner,
        closing(LoadedProgram(names, program, runner)) as loaded,
    ):
        solution = Solution(loaded, solution_path, stages)
        for stage in stages:
            texts = {case: example(case, solution) for case in stage.cases}
            examples[stage.id] = [texts[case] for case in stage.public]
    return examples


def example(case: Case, solution: Solution) -> str:
    cases = solution.cases_for([case])
    right = cases.expected[0]
    if case.kind == "session":
        return session_text(list(case.lines), right)
    if isinstance(right, Raises):
        return f"{case.text} raises {right.kind.__name__}"
    if case.kind == "run":
        return f"{cases.call_text(0)}\n{right}".strip()
    return f"{case.text} prints:\n{right}" if cases.shown_as else f"{case.text} == {right!r}"


def stub(source: str, stages: list[ListedStage]) -> str:
    """The signatures and docstrings, after the imports and constants that the signatures use."""
    module, wanted = ast.parse(source), functions_of(stages)
    # A dict, as the last of two definitions is the one that counts.
    definitions = {n.name: n for n in module.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    errors = {node.name: node for node in exception_classes(source) if wanted}
    blanks = [blank(definitions[name]) for name in wanted if name not in errors]
    used = {node.id for each in blanks for node in ast.walk(each) if isinstance(node, ast.Name)}
    settings = [node for node in module.body if isinstance(node, IMPORTS_AND_ASSIGNMENTS)]
    given = "\n".join(ast.unparse(node) for node in settings if used & names_bound(node))
    parts = [given, *map(ast.unparse, [*errors.values(), *blanks])]
    if not wanted:
        parts.append("# Write your script in place of the next line.\nraise NotImplementedError")
    elif any(case.kind == "run" for stage in stages for case in stage.cases):
        parts.append('if __name__ == "__main__":\n    raise NotImplementedError')
    return "\n\n\n".join(parts).lstrip() + "\n"


def blank(node: ast.FunctionDef | ast.ClassDef) -> ast.stmt:
    """A definition without its code. A class keeps its fields, and its methods that are public."""
    made = copy.copy(node)
    named = [(each, ast.unparse(each).partition("(")[0]) for each in node.decorator_list]
    made.decorator_list = [each for each, name in named if name.endswith(KEPT_DECORATORS)]
    made.body = node.body[:1] if ast.get_docstring(node) else []
    if isinstance(node, ast.FunctionDef):
        made.body.append(ast.Raise(ast.Name("NotImplementedError")))
        return made
    for part in node.body:
        if isinstance(part, ast.AnnAssign) and made.decorator_list:
            made.body.append(part)
        elif isinstance(part, ast.FunctionDef) and (part.name[0] != "_" or part.name[-1] == "_"):
            made.body.append(blank(part))
    made.body = made.body or [ast.Pass()]
    return made
