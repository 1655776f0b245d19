"""The entries of Needs a look. Each says what is in doubt, and how to settle it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["late", "no mark", "ambiguous", "stage", "tests", "changed", "conflict", "other"]
FIXES: dict[Kind, str] = {
    "late": "To settle it, fill in `days_late` (0 if on time) or `due`.",
    "no mark": "To settle it, fill in `score` or `excused`. To leave it unmarked, fill in `seen`.",
    "ambiguous": "To settle it, write the file that counts under `file`.",
    "stage": "To settle it, give each lost stage a `score`, or accept the mark under `seen`.",
    "tests": "To settle it, give the part `tests` a `score`, or accept the mark under `seen`.",
    "changed": "To settle it, correct that row, or keep it by writing something new under `seen`.",
    "conflict": "There is no mark until the files agree. Correct one of them.",
    "other": "To accept the mark as it is, fill in `seen`.",
}


@dataclass(frozen=True)
class Doubt:
    kind: Kind
    text: str

    @property
    def can_be_accepted(self) -> bool:
        """Whether `seen` settles it. These two kinds need a decision of their own."""
        return self.kind not in ("late", "conflict")


def by_kind(doubts: Iterable[Doubt]) -> dict[Kind, list[str]]:
    texts: dict[Kind, list[str]] = {}
    for doubt in doubts:
        texts.setdefault(doubt.kind, []).append(doubt.text)
    return texts
