"""Answers as they come out of a worker: plain Python values, and stand-ins for everything else."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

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


def from_plain(data: Any) -> Any:
    """Read what inside/encoding.py wrote."""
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


def call_key(arguments: Iterable[Any]) -> tuple[Any, ...]:
    """A call's arguments as a key. A tuple counts as the list of the same items."""
    key = tuple([tuple(each) if type(each) is list else each for each in arguments])
    try:
        hash(key)
    except TypeError:
        return tuple(map(frozen, key))
    return key


def frozen(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, set) else value
