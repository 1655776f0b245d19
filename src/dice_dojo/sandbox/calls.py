"""The message that has a worker call a function on many inputs, and its reply."""

import io
import json
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain
from typing import Any, Literal

from dice_dojo.sandbox.values import Raised, from_plain

Copying = Literal["none", "list", "dict", "deep"]
FEW = 100
NESTING = {list, tuple, set, dict}
# After one of these, the other calls would tell nothing new or take too long to fail.
FINAL_ERRORS = {"NotImplementedError", "RecursionError", "MemoryError"}


def ends_the_calls(error: Raised) -> bool:
    return "Exception" not in error.kinds or not FINAL_ERRORS.isdisjoint(error.kinds)


def students_member(family: str, name: str, siblings: list[str]) -> None:
    """Never called: the worker puts its own look-up in this name's place."""


class ArgumentPickler(pickle.Pickler):
    """Sends an enum's member by name, for the worker to find in the student's code."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Enum):
            family = type(value)
            return students_member, (family.__name__, value.name, list(family.__members__))
        return NotImplemented


def pickled(values: list[Any]) -> bytes:
    buffer = io.BytesIO()
    ArgumentPickler(buffer).dump(values)
    return buffer.getvalue()


def cheapest_copying(values: list[Any]) -> Copying:
    """How to give each call a value of its own."""
    kinds = set(map(type, values))
    if kinds.isdisjoint(NESTING):
        return "none"
    if kinds == {list} and NESTING.isdisjoint(map(type, chain.from_iterable(values))):
        return "list"
    if kinds == {dict}:
        items = chain.from_iterable(map(dict.values, values))
        if NESTING.isdisjoint(map(type, items)):
            return "dict"
    return "deep"


@dataclass(frozen=True)
class Column:
    """The values of one argument. `inside/arguments.py` makes the calls' rows of them."""

    values: bytes | int  # Pickled, or the number of a list that this worker was sent before.
    copying: Copying

    @classmethod
    def of(cls, values: list[Any]) -> "Column":
        return cls(pickled(values), cheapest_copying(values))


@dataclass(frozen=True)
class RaisedAt:
    """What an exception said, and the last line of the student's that it came through."""

    message: str = ""
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Answers:
    """`values` is short when the calls ended early, on an exception."""

    values: Sequence[Any]  # A list. Many small whole numbers stay bytes, which compare at once.
    first_error: RaisedAt
    printed: str  # By the last call, or the last group of calls.
    changed: list[int]  # The calls that changed an argument.
    constants: frozenset[str]  # The enums whose members the program has as plain names.
    tainted: list[int]  # The calls during which one of `known_faults` was made.


@dataclass(frozen=True)
class Missing:
    """The program lacks a name that the calls need. `defined` has its functions and classes."""

    name: str
    defined: list[str]


@dataclass(frozen=True)
class Calls:
    """Call `needs[0]`, or else the driver, once for each row of the columns."""

    needs: tuple[str, ...]
    driver: tuple[str, str] | None  # Its source and its name.
    columns: tuple[Column, ...]
    steps: int
    watched: int  # So many calls are looked at for a changed argument.
    stride: int  # Progress is told after so many calls. Telling it costs as much as a call.
    # For each `callee`, the pickled arguments of the calls that it is known to get wrong.
    known_faults: dict[str, bytes] = field(default_factory=dict)
    spoils_faults: bool = False  # Whether those calls give something useless in place of an answer.

    @property
    def callee(self) -> str:
        """A key for what is called. A driver may have the name of the function that it drives."""
        return f"driver {self.driver[1]}" if self.driver else self.needs[0]

    def read(self, reply: dict[str, Any]) -> Answers | Missing:
        if "missing" in reply:
            return Missing(str(reply["missing"]), [str(name) for name in reply["defined"]])
        values = read_values(reply)
        ended_early = len(values) < self.steps
        if len(values) > self.steps or (ended_early and not isinstance(values[-1], Raised)):
            raise ValueError("the reply has the wrong number of answers")
        message, file, line = reply["error"] or ("", "", 0)
        numbers = range(self.steps)
        return Answers(
            values,
            first_error=RaisedAt(str(message), str(file), int(line)),
            printed=str(reply["printed"]),
            changed=[numbers[index] for index in reply["changed"]],
            constants=frozenset(reply["constants"]),
            tainted=[numbers[index] for index in reply["tainted"]],
        )


def read_values(reply: dict[str, Any]) -> Sequence[Any]:
    """Read what `inside/encoding.py` wrote, and put each exception in its call's place."""
    if "bytes" in reply:
        numbers = bytes.fromhex(reply["bytes"])
        return numbers if len(numbers) > FEW else list(numbers)
    if "scalars" in reply:
        values = list(json.loads(reply["scalars"]))
    else:
        values = [from_plain(value) for value in reply["values"]]
    for (kind, *bases), indexes in reply["raised"]:
        raised = Raised((str(kind), *map(str, bases)))
        for index in indexes:
            values[index] = raised
    return values
