"""A kata's self-check file: each stage's inputs, and either their answers or one digest of them."""

import pickle
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..core.cases import Cases, Driver, Each
from ..core.student import unpickled
from ..core.values import Member, Raised, Raises, Words, from_plain, show
from .fingerprints import Fingerprinted, Fingerprints, Grid

TABLE_FORMAT = 2  # Format 1 is the same, without the fields of a batch that have defaults.
TABLE_HEADER = b"Dice Dojo self-check, format %d. Keep it beside your work.\n" % TABLE_FORMAT
# In the text of a call, this character stands for the first argument, the next for the second...
FIRST_ARGUMENT = 0xE000


@dataclass
class Batch:
    """One `Cases` of a suite. Each list but `columns` has an entry for each call, or is empty."""

    needs: list[str]
    driver: tuple[str, str] | None  # Its source and its name.
    view: str  # Source that defines `view`.
    columns: list[tuple[Any, Any]]  # The fields of each argument's `Column`.
    calls: list[str]
    noun: str
    stall: float
    pace: float
    untouched: bool
    members: dict[str, str]
    errors: list[str]
    grids: list[list[Grid | None]]
    expected: list[str]  # The right answers as fingerprints, unless `values` has them.
    expected_shown: list[str]
    values: list[Any] = field(default_factory=list)  # See `expected_value`.
    tolerance: float | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    shown_as: str = ""
    case: str = ""  # For partial credit: the case that it belongs to, if it counts.
    digest: str = ""  # With partial credit, each batch has one of its own.

    @property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints(self.members, self.errors)


@dataclass(frozen=True, eq=False)
class AnyAnswer:
    """What is expected where the file holds no answers. An exception is one only if foreseen."""

    fingerprints: Fingerprints

    def __eq__(self, answer: object) -> bool:
        return not isinstance(answer, Raised) or self.fingerprints.foreseen(answer) is not None

    def __repr__(self) -> str:
        return "an answer"


@dataclass(eq=False, kw_only=True)
class RecordedCases(Cases):
    """Cases with recorded texts and answers in place of the suite's `describe` and `rule`."""

    batch: Batch

    @classmethod
    def of(cls, batch: Batch) -> "RecordedCases":
        function: str | Driver = batch.needs[0] if batch.needs else ""
        if batch.driver:
            source, name = batch.driver
            function = Driver(Path(), name, batch.needs, source)
        lists = [unpickled(values, as_member) for values, _ in batch.columns]
        inputs: Each | list[tuple[Any, ...]] = Each(*lists)
        if not lists:
            inputs = [()] * len(batch.calls)
        elif all(len(values) == len(batch.calls) for values in lists):
            inputs = list(zip(*lists, strict=True))
        return cls(
            function,
            lambda *_: None,
            inputs,
            noun=batch.noun,
            seconds=batch.pace,
            view=defined_in(batch.view, "view", Words=Words) if batch.view else None,
            untouched=batch.untouched,
            tolerance=batch.tolerance,
            files=batch.files,
            shown_as=batch.shown_as,
            batch=batch,
        )

    @cached_property
    def expected(self) -> list[Any]:
        batch, fingerprints = self.batch, self.batch.fingerprints
        if batch.values:
            return list(map(expected_value, batch.values))
        if not batch.expected:
            return [AnyAnswer(fingerprints)] * len(batch.calls)
        grids = batch.grids or [[]] * len(batch.calls)
        rows = zip(batch.expected, batch.expected_shown, grids, strict=True)
        return [Fingerprinted(fingerprints, *row) for row in rows]

    def call_text(self, index: int, constants: frozenset[str] = frozenset()) -> str:
        arguments = enumerate(self.inputs[index], FIRST_ARGUMENT)
        shown = {code: show(value, constants) for code, value in arguments}
        return self.batch.calls[index].translate(shown)


def as_member(family: str, name: str, *_: object) -> Member:
    """Format 1 also gives the names of the enum's other members."""
    return Member(family, name, ())


def expected_value(data: Any) -> Any:
    """`data` is what `plain` writes, or has one of two more tags."""
    match data:
        case ["words", text]:
            return Words(text)
        case ["raises", name]:
            return Raises(type(name, (Exception,), {}))
    return from_plain(data)


def defined_in(source: str, name: str, **given: Any) -> Any:
    names = {"__name__": "self_check", **given}
    exec(compile(source, "<self-check>", "exec"), names)
    return names[name]


@dataclass
class StageTable:
    """With a `digest`, the batches hold no answers. `not_tried` names what could not be data."""

    batches: list[Batch]
    digest: str
    not_tried: list[str]

    @cached_property
    def cases(self) -> list[RecordedCases]:
        return list(map(RecordedCases.of, self.batches))


class NoTableError(Exception):
    """Says why, to follow the word "because"."""


def read_table(path: Path) -> dict[str, StageTable]:
    if not path.is_file():
        raise NoTableError(f"{path.name} is not in this folder")
    try:
        import lzma  # A Python that was built by hand may lack it.
    except ImportError:
        raise NoTableError(f"this Python has no lzma module, to read {path.name} with") from None
    header, _, content = path.read_bytes().partition(b"\n")
    version = re.match(rb"Dice Dojo self-check, format (\d+)\.", header)
    if not version or int(version[1]) > TABLE_FORMAT:
        raise NoTableError(f"{path.name} is damaged, or from a newer version")
    try:
        stages = pickle.loads(lzma.decompress(content))
    except lzma.LZMAError:
        raise NoTableError(f"{path.name} is damaged") from None
    return {
        stage: StageTable([Batch(**batch) for batch in batches], digest, not_tried)
        for stage, (batches, digest, not_tried) in stages.items()
    }
