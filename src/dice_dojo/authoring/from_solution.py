"""A kata's files, made from a solution and a list of calls. Each function called is a stage."""

import ast
import copy
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from dice_dojo.authoring.inputs import Call, read_calls
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.manifest import IDENTIFIER

PUBLIC = 2  # How many of a function's calls become its public examples.
TOLERANCE = 1e-9
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)  # Valid in TOML.


@dataclass(frozen=True)
class NewStage:
    id: str
    title: str
    function: str
    task: str
    examples: list[str]


def files_from_solution(kata: Kata, solution: Path, inputs: Path) -> dict[Path, str | bytes]:
    calls, source = read_calls(inputs, solution), read(solution)
    module = ast.parse(source)
    called = {call.function for call in calls}
    # A dict, as the last of two definitions is the one that counts.
    functions = {
        n.name: n for n in module.body if isinstance(n, ast.FunctionDef) and n.name in called
    }
    title = title_of(kata.name)
    rules = ast.get_docstring(module) or f"Write {', '.join(functions)}."
    made: dict[Path, str | bytes] = {
        kata.reference_path: source,
        kata.folder / kata.filename: stub(module, list(functions.values())),
        kata.folder / "README.md": f"# {title}\n\n{rules}\n",
        kata.suites / "rules.py": render("rules.py.txt"),
    }
    stages = []
    for number, (name, function) in enumerate(functions.items(), 1):
        own = [call for call in calls if call.function == name]
        stage_id = id_of(name, number)
        task = ast.get_docstring(function) or f"Write `{name}`."
        examples = [example(call) for call in own[:PUBLIC]]
        stages.append(NewStage(stage_id, title_of(stage_id), name, task, examples))
        made[kata.suites / f"test_{number:02}_{stage_id}.py"] = suite(name, own)
    summary = rules.split("\n")[0].removesuffix(".")
    made[kata.manifest_path] = render("kata.toml.txt", title=title, summary=summary, stages=stages)
    return made


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


def title_of(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()


def id_of(function: str, number: int) -> str:
    """countWords gives count_words. A name that cannot be an id gives a number."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", function).lower()
    return words if IDENTIFIER.match(words) else f"stage_{number}"


def stub(module: ast.Module, functions: list[ast.FunctionDef]) -> str:
    """The signatures and docstrings, after the imports and constants that the signatures use."""
    blanks = []
    for function in functions:
        blank = copy.copy(function)
        blank.decorator_list = []
        blank.body = function.body[:1] if ast.get_docstring(function) else []
        blank.body.append(ast.Raise(ast.Name("NotImplementedError")))
        blanks.append(blank)
    used = {node.id for blank in blanks for node in ast.walk(blank) if isinstance(node, ast.Name)}
    given = "\n".join(ast.unparse(node) for node in module.body if used & names_given_by(node))
    return "\n\n\n".join([given, *map(ast.unparse, blanks)]).lstrip() + "\n"


def names_given_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign):
        return {ast.unparse(target) for target in node.targets}
    if isinstance(node, ast.AnnAssign):
        return {ast.unparse(node.target)}
    return set()


def example(call: Call) -> str:
    """An example is exact, so it avoids a float that a right answer may round differently."""
    if call.error:
        return f"{call.text} raises {call.error}"
    if isinstance(call.answer, float):
        margin = TOLERANCE * max(1, abs(call.answer)) * 10  # Wider than the suite's.
        return f"abs({call.text} - {call.answer!r}) < {margin:.0e}"
    if has_float(call.answer):
        return f"len({call.text}) == {len(call.answer)}"
    return f"{call.text} == {call.answer!r}"


def has_float(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(has_float, value.values()))
    if isinstance(value, list | tuple):
        return any(map(has_float, value))
    return isinstance(value, float)


def suite(function: str, calls: list[Call]) -> str:
    errors = sorted({call.error for call in calls if call.error})
    tolerance = TOLERANCE if any(has_float(call.answer) for call in calls) else None
    return render(
        "suite.py.txt", function=function, calls=calls, errors=errors, tolerance=tolerance
    )
