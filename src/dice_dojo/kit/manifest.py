"""Read a kata.toml, and say what to change when it is wrong."""

import ast
import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from dice_dojo.errors import KitError
from dice_dojo.text import decode

FORMAT = 1
EXAMPLE_SECONDS = 5
IDENTIFIER = re.compile(r"[a-z][a-z0-9_]*")


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    extension: bool
    points: float
    functions: tuple[str, ...]
    task: str
    examples: tuple[str, ...]
    hints: tuple[str, ...]
    example_seconds: float


@dataclass(frozen=True)
class Manifest:
    title: str
    summary: str
    order: float
    reflection: str
    stages: tuple[Stage, ...]


class Table:
    """A TOML table whose getters refuse a missing or mistyped key."""

    def __init__(self, where: str, values: dict[str, Any], keys: str) -> None:
        self.where, self.values = where, values
        for key in sorted(values.keys() - set(keys.split())):
            close = get_close_matches(key, keys.split(), n=1)
            fix = f"Did you mean `{close[0]}`?" if close else f"Use only: {keys}."
            self.refuse(key, f"is not a known key. {fix}")

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise KitError(f"{self.where}: `{key}` {problem}")

    def demand(self, key: str, good: bool, kind: str, sample: str) -> None:
        if not good:
            problem = f"must be {kind}" if key in self.values else "is missing"
            self.refuse(key, f"{problem}. Write, for example: {key} = {sample}")

    def text(self, key: str, sample: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        self.demand(key, isinstance(value, str) and bool(value.strip()), "text", f'"{sample}"')
        return str(value).strip()

    def texts(self, key: str, sample: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        good = isinstance(value, list) and all(isinstance(v, str) and v.strip() for v in value)
        self.demand(key, good and bool(value), "a list of texts", f'["{sample}"]')
        return tuple(item.strip() for item in value)

    def number(self, key: str, default: int) -> float:
        value: float = self.values.get(key, default)
        self.demand(key, type(value) in (int, float) and 0 < value < 1e9, "a number above 0", "2")
        return value


def read_manifest(path: Path) -> Manifest:
    try:
        values = tomllib.loads(decode(path.read_bytes()))
    except tomllib.TOMLDecodeError as error:
        raise KitError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    version = values.get("format")
    if type(version) is int and version > FORMAT:
        raise KitError(f"{path}: `format` is {version}, from a newer Dice Dojo. Upgrade to use it.")
    table = Table(str(path), values, "format title summary order reflection stages")
    table.demand("format", version == FORMAT, str(FORMAT), str(FORMAT))
    rows = values.get("stages")
    if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
        table.refuse("stages", "must list the stages. Start each with a line [[stages]].")
    stages: list[Stage] = []
    for number, row in enumerate(rows, 1):
        stages.append(read_stage(f"{path}, stage {number}", row, stages))
    return Manifest(
        title=table.text("title", "Word count"),
        summary=table.text("summary", "Count the words of a text"),
        order=table.number("order", 100),
        reflection=table.text("reflection", "Why?", "Which stage changed your design, and how?"),
        stages=tuple(stages),
    )


def read_stage(where: str, row: dict[str, Any], earlier: list[Stage]) -> Stage:
    table = Table(where, row, "id title kind points functions task examples hints example_seconds")
    name = table.text("id", "first_step")
    table.demand("id", bool(IDENTIFIER.fullmatch(name)), "a lower-case name", '"first_step"')
    if any(stage.id == name for stage in earlier):
        table.refuse("id", f'repeats "{name}". Give each stage its own.')
    kind = table.text("kind", "core", "core")
    table.demand("kind", kind in ("core", "extension"), '"core" or "extension"', '"core"')
    if kind == "extension" and not earlier:
        table.refuse("kind", 'must be "core" in the first stage. Put a core stage first.')
    if kind == "core" and earlier and earlier[-1].extension:
        table.refuse("kind", 'is "core" after an extension. Move the extensions to the end.')
    examples = table.texts("examples", "double(2) == 4")
    for example in examples:
        if not is_example(example):
            fix = 'Write "double(2) == 4" or "double(None) raises TypeError".'
            table.refuse("examples", f'holds "{example}", which is not one comparison. {fix}')
    return Stage(
        id=name,
        title=table.text("title", "First step"),
        extension=kind == "extension",
        points=table.number("points", 1),
        functions=table.texts("functions", "double"),
        task=table.text("task", "Return twice the number."),
        examples=examples,
        hints=table.texts("hints", "A nudge"),
        example_seconds=table.number("example_seconds", EXAMPLE_SECONDS),
    )


def is_example(example: str) -> bool:
    raising = re.fullmatch(r"(.+) raises \w+", example)
    try:
        tree = ast.parse(raising[1] if raising else example, mode="eval").body
    except (SyntaxError, ValueError):
        return False
    return bool(raising) or (isinstance(tree, ast.Compare) and len(tree.ops) == 1)
