"""Write an answer as a text that is the same for exactly the answers that the judge takes as equal.

Texts can be compared with a table, and they can be hashed, which hides the table.
"""

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..core.values import Member, Raised, Words

# For a number that need only be near: an offset, a width, and whether they are on the scale of
# `relative`. They cut that scale into cells. One holds the right answers, and nothing says which.
Grid = tuple[float, float, bool]


@dataclass(frozen=True)
class Fingerprints:
    """`members` maps each name of the enums among the right answers to its text. `errors` names
    the exceptions among them."""

    members: dict[str, str]
    errors: list[str]

    def of(self, value: Any, grids: Iterator[Grid | None]) -> str:
        """`grids` has an entry for each number in the value, or none at all."""
        if isinstance(value, int | float | Fraction):
            return number_text(value, next(grids, None))
        if isinstance(value, Words):
            return f"words {value.text!r}"
        if isinstance(value, list | tuple):
            items = ", ".join([self.of(item, grids) for item in value])
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        if isinstance(value, set | frozenset):
            return f"set({', '.join(sorted(map(self.exact, value)))})"
        if isinstance(value, dict):
            keys = sorted(value, key=self.exact)
            pairs = [f"{self.exact(key)}: {self.of(value[key], grids)}" for key in keys]
            return f"dict({', '.join(pairs)})"
        if isinstance(value, Member):
            if value.same_as and not self.members:
                return self.of(value.same_as[0], grids)
            next(grids, None)
            return self.members.get(value.name, f"member {value.name}")
        if isinstance(value, Raised):
            return f"raises {self.foreseen(value)}"
        if value is None or isinstance(value, str | bytes):
            return repr(value)
        return "an object"

    def of_all(self, values: Sequence[Any], grids: list[list[Grid | None]]) -> list[str]:
        """`grids` has a list for each value, or none at all."""
        rows = grids or [[]] * len(values)
        return [self.of(value, iter(row)) for value, row in zip(values, rows, strict=False)]

    def exact(self, value: Any) -> str:
        return self.of(value, iter(()))

    def foreseen(self, error: Raised) -> str | None:
        """The nearest class of the exception that is the right answer to some input."""
        return next((kind for kind in error.kinds if kind in self.errors), None)


@dataclass(frozen=True, eq=False)
class Fingerprinted:
    """An expected value of which only the fingerprint is known, and how it is shown."""

    fingerprints: Fingerprints
    text: str
    shown: str
    grids: list[Grid | None]

    def __eq__(self, answer: object) -> bool:
        return self.fingerprints.of(answer, iter(self.grids)) == self.text

    def __repr__(self) -> str:
        return self.shown


def number_text(number: float | Fraction, grid: Grid | None) -> str:
    if type(number) is int and grid is None:
        return str(number)
    if isinstance(number, float) and not math.isfinite(number):
        return str(number)
    if grid is None:
        return str(Fraction(number))
    offset, width, is_relative = grid
    place = relative(number) if is_relative else number
    return f"cell {(Fraction(place) - Fraction(offset)) // Fraction(width)}"


def relative(number: float | Fraction) -> float:
    """The scale on which a suite's `tolerance` is the same distance for every number."""
    if -1 <= number <= 1:
        return float(number)
    return 1 + math.log(number) if number > 0 else -relative(-number)


def digest_of(fingerprints: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(fingerprints).encode()).hexdigest()
