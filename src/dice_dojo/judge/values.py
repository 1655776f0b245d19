"""Answers as the judge holds them: plain Python values, and stand-ins for everything else."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from dice_dojo.text import shorten

CONTAINERS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


@dataclass(frozen=True)
class Opaque:
    """An object that is not plain data. It equals no expected value."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class Member:
    """A member of a student's enum. It equals a suite's member of the same name, and an IntEnum's
    also equals its number."""

    family: str
    name: str
    same_as: tuple[Any, ...]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Member | Enum):
            return self.name == other.name
        return other in self.same_as

    def __hash__(self) -> int:
        return hash(self.same_as[0] if self.same_as else self.name)

    def __repr__(self) -> str:
        return f"{self.family}.{self.name}"


@dataclass(frozen=True)
class Raised:
    """A call ended in an exception. `kinds` names its class, then the classes above it."""

    kinds: tuple[str, ...]

    def __repr__(self) -> str:
        return self.kinds[0]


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


def from_plain(data: Any) -> Any:
    """Read what inside/plain.py wrote."""
    if not isinstance(data, list):
        return data
    tag, *parts = data
    if tag in CONTAINERS:
        return CONTAINERS[tag](map(from_plain, parts))
    if tag == "dict":
        return dict(zip(map(from_plain, parts[::2]), map(from_plain, parts[1::2]), strict=True))
    if tag == "member":
        return Member(str(parts[0]), str(parts[1]), tuple(map(from_plain, parts[2:])))
    if tag == "fraction":
        return Fraction(*parts)
    return bytes.fromhex(parts[0]) if tag == "bytes" else Opaque(str(parts[0]))


def show(value: Any, constants: frozenset[str] = frozenset()) -> str:
    """A value as a student would type it. Enums named in `constants` go without their prefix."""
    if isinstance(value, Enum):
        family = type(value).__name__
        return value.name if family in constants else f"{family}.{value.name}"
    if type(value) is list:
        return shorten("[" + ", ".join(show(item, constants) for item in value[:100]) + "]", 300)
    return shorten(repr(value), 300)
