"""A kata's self-check file: each stage's inputs, and either their answers or one digest of them."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dice_dojo.export.checker.fingerprints import Grid

TABLE_FORMAT = 1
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
    expected: list[str]  # As fingerprints.
    expected_shown: list[str]


@dataclass
class StageTable:
    """With a `digest`, the batches hold no answers. `not_tried` names what could not be data."""

    batches: list[Batch]
    digest: str
    not_tried: list[str]


class NoTableError(Exception):
    """Says why, to follow the word "because"."""


def read_table(path: Path) -> dict[str, StageTable]:
    if not path.is_file():
        raise NoTableError(f"{path.name} is not in this folder")
    try:
        import lzma  # A Python that was built by hand may lack it.
    except ImportError:
        raise NoTableError(f"this Python has no lzma module, to read {path.name} with") from None
    content = path.read_bytes()
    if not content.startswith(TABLE_HEADER):
        raise NoTableError(f"{path.name} is damaged, or from another version")
    try:
        stages = pickle.loads(lzma.decompress(content.removeprefix(TABLE_HEADER)))
    except lzma.LZMAError:
        raise NoTableError(f"{path.name} is damaged") from None
    return {
        stage: StageTable([Batch(**batch) for batch in batches], digest, not_tried)
        for stage, (batches, digest, not_tried) in stages.items()
    }
