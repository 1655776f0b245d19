"""Expected values that a suite can write, and how any value is shown."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from dice_dojo.sandbox.values import Raised
from dice_dojo.text import shorten


@dataclass(frozen=True, eq=False)
class Raises:
    """An expected value: the call must raise this built-in exception, or a subclass."""

    kind: type[Exception]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Raised) and self.kind.__name__ in other.kinds

    def __repr__(self) -> str:
        return f"a {self.kind.__name__}"


@dataclass(frozen=True)
class Words:
    """An answer or expected value that feedback shows in words, without quotation marks."""

    text: str

    def __repr__(self) -> str:
        return self.text


def show(value: Any, constants: frozenset[str] = frozenset()) -> str:
    """A value as a student would type it. Enums named in `constants` go without their prefix."""
    if isinstance(value, Enum):
        family = type(value).__name__
        return value.name if family in constants else f"{family}.{value.name}"
    if type(value) is list:
        return shorten("[" + ", ".join(show(item, constants) for item in value[:100]) + "]", 300)
    return shorten(repr(value), 300)
