"""Read a kata.toml, and say what to change when it is wrong."""

import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from voluptuous import All, In, Length, Match, MultipleInvalid, Required, Schema, truth

from dice_dojo.core.transcripts import TEXT_VIEWS
from dice_dojo.errors import KitError
from dice_dojo.kit.examples import Example, NotAnExampleError, parse_example, without_checks

FORMAT = 1
EXAMPLE_SECONDS = 5
IDENTIFIER = re.compile(r"[a-z][a-z0-9_]*\Z")


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    extension: bool
    points: float
    functions: tuple[str, ...]
    task: str
    public_examples: tuple[Example, ...]
    hints: tuple[str, ...]
    example_seconds: float
    questions: tuple[str, ...] = ()  # For a facilitator to ask those who are stuck.
    partial: bool = False
    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    compare: str = "text"
    show_secrets: bool = False

    @property
    def examples(self) -> tuple[str, ...]:
        """The public examples as their author wrote them."""
        return tuple(example.text for example in self.public_examples)

    @property
    def examples_text(self) -> str:
        """A blank line separates examples that have several lines."""
        gap = "\n\n" if any("\n" in text for text in self.examples) else "\n"
        return gap.join(self.examples)


@dataclass(frozen=True)
class Manifest:
    title: str
    summary: str
    order: float
    reflection: str
    stages: tuple[Stage, ...]
    by_hand: dict[str, float]  # The parts that people mark, with their points.


@dataclass(frozen=True)
class Kind:
    """What a value must be: a voluptuous check, and its description for error messages."""

    check: object
    words: str


@dataclass(frozen=True)
class Key:
    kind: Kind
    sample: str
    default: object = None  # Without one, the key must be given.


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value < 1e9  # Not `true`, nor `nan`.


TEXT = Kind(All(str, str.strip, Length(min=1)), "text")
TEXTS = Kind(All([TEXT.check], Length(min=1)), "a list of texts")
NUMBER = Kind(truth(is_amount), "a number above 0")
SWITCH = Kind(bool, "true or false")
RULES = Kind(
    [All(str, Match(r"\.?\w+(\.\w+)*\Z"))],
    "a list of built-ins, methods, modules and statements, without brackets",
)

KATA_KEYS = {
    "format": Key(Kind(FORMAT, str(FORMAT)), str(FORMAT)),
    "title": Key(TEXT, '"Word count"'),
    "summary": Key(TEXT, '"Count the words of a text"'),
    "order": Key(NUMBER, "2", 100),
    "reflection": Key(TEXT, '"Why?"', "Which stage changed your design, and how?"),
    "by_hand": Key(
        Kind({Match(IDENTIFIER): NUMBER.check}, "a table of lower-case names and their points"),
        "{ style = 2 }",
        {},
    ),
    "stages": Key(Kind(All([dict], Length(min=1)), "a list of stages"), ""),
}
STAGE_KEYS = {
    "id": Key(Kind(All(TEXT.check, Match(IDENTIFIER)), "a lower-case name"), '"first_step"'),
    "title": Key(TEXT, '"First step"'),
    "kind": Key(Kind(In(["core", "extension"]), '"core" or "extension"'), '"core"', "core"),
    "points": Key(NUMBER, "2", 1),
    "functions": Key(Kind([TEXT.check], TEXTS.words), '["double"]'),
    "task": Key(TEXT, '"Return twice the number."'),
    "examples": Key(TEXTS, '["double(2) == 4"]'),
    "questions": Key(Kind([TEXT.check], TEXTS.words), '["What is twice 0?"]', []),
    "hints": Key(Kind([TEXT.check], TEXTS.words), '["Try a loop"]', []),
    "example_seconds": Key(NUMBER, "2", EXAMPLE_SECONDS),
    "partial": Key(SWITCH, "true", False),
    "forbid": Key(RULES, '["sorted", ".sort", "statistics", "while"]', []),
    "require": Key(RULES, '["recursion"]', []),
    "compare": Key(Kind(In(TEXT_VIEWS), '"text", "words" or "numbers"'), '"numbers"', "text"),
    "show_secrets": Key(SWITCH, "true", False),
}


def validated(where: str, table: dict[str, Any], keys: dict[str, Key]) -> dict[str, Any]:
    """The table with its defaults, or else an error that names one wrong key."""
    defaults = {name: key.default for name, key in keys.items() if key.default is not None}
    schema = Schema({Required(name): key.kind.check for name, key in keys.items()})
    try:
        return dict(schema(defaults | table))
    except MultipleInvalid as error:
        name = str(error.path[0])
    if name not in keys:
        close = get_close_matches(name, keys, n=1)
        fix = f"Did you mean `{close[0]}`?" if close else f"Use only: {' '.join(keys)}."
        raise KitError(f"{where}: `{name}` is not a known key. {fix}")
    if name == "stages":
        raise KitError(
            f"{where}: `stages` must list the stages. Start each with a line [[stages]]."
        )
    key = keys[name]
    problem = f"must be {key.kind.words}" if name in table else "is missing"
    raise KitError(f"{where}: `{name}` {problem}. Write, for example: {name} = {key.sample}")


def read_manifest(path: Path, text: str) -> Manifest:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise KitError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    version = table.get("format")
    if type(version) is int and version > FORMAT:
        raise KitError(f"{path}: `format` is {version}, from a newer Dice Dojo. Upgrade to use it.")
    values = validated(str(path), table, KATA_KEYS)
    stages: list[Stage] = []
    for number, row in enumerate(values["stages"], 1):
        stages.append(read_stage(f"{path}, stage {number}", row, stages))
    for stage in stages:
        if stage.id in values["by_hand"]:
            raise KitError(f"{path}: `by_hand` names the stage {stage.id}. Give it another name.")
    return Manifest(
        values["title"],
        values["summary"],
        values["order"],
        values["reflection"],
        tuple(stages),
        values["by_hand"],
    )


def read_stage(where: str, row: dict[str, Any], earlier: list[Stage]) -> Stage:
    values = validated(where, row, STAGE_KEYS)
    extension = values["kind"] == "extension"
    if any(stage.id == values["id"] for stage in earlier):
        raise KitError(f'{where}: `id` repeats "{values["id"]}". Give each stage its own.')
    if extension and not earlier:
        raise KitError(
            f'{where}: `kind` must be "core" in the first stage. Put a core stage first.'
        )
    if not extension and earlier and earlier[-1].extension:
        raise KitError(
            f'{where}: `kind` is "core" after an extension. Move the extensions to the end.'
        )
    try:
        examples = tuple(parse_example(text) for text in values["examples"])
    except NotAnExampleError as error:
        raise KitError(
            f'{where}: `examples` holds "{error}", which is not one comparison. '
            'Write "double(2) == 4" or "double(None) raises TypeError".'
        ) from None
    if not values["functions"] and any(example.relation != "run" for example in examples):
        raise KitError(
            f"{where}: `functions` must be a list of texts, and only a script's may be empty. "
            'Write, for example: functions = ["double"]'
        )
    return Stage(
        id=values["id"],
        title=values["title"],
        extension=extension,
        points=values["points"],
        functions=tuple(values["functions"]),
        task=without_checks(values["task"]),
        public_examples=examples,
        questions=tuple(values["questions"]),
        hints=tuple(map(without_checks, values["hints"])),
        example_seconds=values["example_seconds"],
        partial=values["partial"],
        forbid=tuple(values["forbid"]),
        require=tuple(values["require"]),
        compare=values["compare"],
        show_secrets=values["show_secrets"],
    )
