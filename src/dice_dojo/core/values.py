"""Answers as plain data: how they leave a worker, what they are compared with, how they are shown.

In JSON, None, booleans, numbers and text stand for themselves. Anything else is a list that starts
with a tag. So no method of a student's object ever decides a comparison.
"""

import contextlib
import numbers
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from ..text import shorten

CONTAINERS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
SCALARS = frozenset({type(None), bool, float, str})
DEEPEST = 20
HUGE = 10**300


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
        return other in self.same_as or NotImplemented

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


def plain(value: Any, holders: tuple[int, ...] = ()) -> Any:
    """A copy of the value that JSON can hold. `holders` are the ids of the values around it: after
    `found.append(found)`, a list holds itself."""
    kind = type(value)
    if kind in SCALARS or (kind is int and -HUGE < value < HUGE):
        return value
    if len(holders) < DEEPEST and id(value) not in holders:
        with contextlib.suppress(Exception):
            return converted(value, (*holders, id(value)))
    return ["object", description(value)]


def converted(value: Any, holders: tuple[int, ...]) -> Any:
    if isinstance(value, Enum):
        same_as = [plain(value.value, holders)] if isinstance(value, int | float | str) else []
        return ["member", type(value).__name__, value.name, *same_as]
    for container in (list, tuple, set, frozenset):
        if isinstance(value, container):
            return [container.__name__, *(plain(item, holders) for item in value)]
    if isinstance(value, dict):
        return ["dict", *(plain(part, holders) for pair in value.items() for part in pair)]
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return ["bytes", value.hex()]
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.generic | numpy.ndarray):
        return plain(value.tolist(), holders)
    if isinstance(value, numbers.Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) < HUGE:
            return top if isinstance(value, numbers.Integral) else ["fraction", top, bottom]
    elif isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    raise TypeError


def description(value: Any) -> str:
    """The repr, without the memory address that would differ from run to run."""
    if value is ...:
        return "... (a gap to fill in)"
    try:
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value)[:200])
    except Exception:
        text = ""
    return text if text.startswith("<") else f"<{type(value).__name__} object {text}".strip() + ">"


def from_plain(data: Any) -> Any:
    """Read what `plain` wrote."""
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


def is_plain_data(value: Any) -> bool:
    """Whether an expected value is one that a function could return, and not a rule about one."""
    if type(value) in CONTAINERS.values():
        return all(map(is_plain_data, value))
    if type(value) is dict:
        return all(map(is_plain_data, value.items()))
    return value is None or isinstance(value, int | float | Fraction | str | bytes | Enum | Member)


def deep_copy(value: Any) -> Any:
    """Much quicker than `copy.deepcopy`, and it leaves a student's own objects as they are."""
    kind = type(value)
    if kind in (list, tuple, set):
        return kind(map(deep_copy, value))
    if kind is dict:
        return {key: deep_copy(item) for key, item in value.items()}
    return value


def show(value: Any, constants: frozenset[str] = frozenset()) -> str:
    """A value as a student would type it. Enums named in `constants` go without their prefix."""
    if isinstance(value, Enum | Member):
        return value.name if family_of(value) in constants else f"{family_of(value)}.{value.name}"
    if type(value) is list:
        return shorten("[" + ", ".join(show(item, constants) for item in value[:100]) + "]", 300)
    return shorten(repr(value), 300)


def family_of(member: Enum | Member) -> str:
    """The name of its enum."""
    return member.family if isinstance(member, Member) else type(member).__name__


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
