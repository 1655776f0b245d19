"""The request that has a worker call a function on many inputs, and its reply."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, product, repeat
from typing import Any, Literal

from .progress import CURRENT
from .student import MissingNameError, StudentModule, message_of, pickled
from .values import Raised, deep_copy, from_plain, plain

Row = tuple[Any, ...]  # The arguments of one call.
Copying = Literal["none", "list", "dict", "deep"]
FEW = 100
NESTING = {list, tuple, set, dict}
# After one of these, the other calls would tell nothing new or take too long to fail.
FINAL_ERRORS = {"NotImplementedError", "RecursionError", "MemoryError"}

# Python makes a call much faster when its arguments are spelt out, so this loop is written out
# for each number and kind of them. An answer is copied at once, by `plain`, as a function may
# return the same list every time.
LOOP = """
def loop(function, rows, answers, until, stride, slots, batch):
    for first in range(len(answers), until, stride):
        slots[CURRENT] = first
        for [{names}] in islice(rows, stride):
            {copies}
            try:
                answer = function({names})
            except BaseException as error:
                return error
            if type(answer) is not int:
                batch.all_whole, answer = False, plain(answer)
            answers.append(answer)
"""
COPY = {"none": "{}", "list": "{}.copy()", "dict": "{}.copy()", "deep": "deep_copy({})"}


@dataclass(frozen=True)
class Column:
    """The values of one argument. `rows_of` makes the calls' rows of them."""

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


@dataclass(frozen=True)
class Missing:
    """The program lacks a name that the calls need. `defined` has its functions and classes."""

    name: str
    defined: list[str]
    holds_a_value: bool = False  # The name is there, but is no function.


@dataclass(frozen=True)
class Calls:
    """Call `needs[0]`, or else the driver, once for each row of the columns."""

    needs: tuple[str, ...]
    driver: tuple[str, str] | None  # Its source and its name.
    columns: tuple[Column, ...]
    steps: int
    watched: int  # So many calls are looked at for a changed argument.
    stride: int  # Progress is told after so many calls. Telling it costs as much as a call.
    files: dict[str, bytes] = field(default_factory=dict)  # They are put beside the code first.
    fresh: bool = False  # Whether it needs a worker that has made no other call.

    def run(self, student: StudentModule) -> dict[str, Any]:
        student.folder.add(self.files)
        numbers = [student.receive(column.values) for column in self.columns]
        try:
            function = student.function(self.needs, self.driver)
            lists = [student.values(number) for number in numbers]
        except MissingNameError as error:
            name = str(error)
            return {"missing": name, "defined": student.defined(), "value": name in student.names}
        batch, kept = RunningBatch(student, self), list[Row]()
        rows, watched = rows_of(lists, self.steps), min(self.watched, self.steps)
        batch.run(keeping_rows(function, kept), islice(rows, watched), watched)
        batch.run(function, rows, self.steps)
        pairs = enumerate(zip(kept, rows_of(lists, self.steps), strict=False))
        return write_values(batch.answers, batch.all_whole) | {
            "raised": [[kinds_of(kind), indexes] for kind, indexes in batch.raised.items()],
            "error": batch.first_error,
            "printed": student.progress.printed(),
            "changed": [index for index, (after, before) in pairs if differs(after, before)],
            "constants": sorted(student.constants),
        }

    def read(self, reply: dict[str, Any]) -> Answers | Missing:
        if "missing" in reply:
            defined = [str(name) for name in reply["defined"]]
            return Missing(str(reply["missing"]), defined, bool(reply["value"]))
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
        )


class RunningBatch:
    """The answers to one request so far. A call that raises does not stop the others."""

    def __init__(self, student: StudentModule, request: Calls) -> None:
        self.student, self.stride = student, request.stride
        self.loop = loop_for(tuple([column.copying for column in request.columns]))
        self.answers: list[Any] = []
        self.raised: dict[type, list[int]] = {}
        self.first_error: list[Any] | None = None
        self.all_whole, self.ended = True, False

    def run(self, function: Callable[..., Any], rows: Iterator[Row], until: int) -> None:
        """Make calls until there are so many answers, which is when the rows end."""
        slots = self.student.progress.slots
        while len(self.answers) < until and not self.ended:
            error = self.loop(function, rows, self.answers, until, self.stride, slots, self)
            if error is not None:
                self._note(error)

    def _note(self, error: BaseException) -> None:
        kind = type(error)
        if kind not in self.raised:
            self.raised[kind] = []
            self.ended = ends_the_calls(Raised(kinds_of(kind)))
        self.raised[kind].append(len(self.answers))
        self.answers.append(None)
        self.all_whole = False
        self.first_error = self.first_error or [message_of(error), *self.student.place_of(error)]


def kinds_of(error: type) -> tuple[str, ...]:
    return tuple(kind.__name__ for kind in error.__mro__)


def ends_the_calls(error: Raised) -> bool:
    return "Exception" not in error.kinds or not FINAL_ERRORS.isdisjoint(error.kinds)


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


@cache
def loop_for(copyings: tuple[Copying, ...]) -> Callable[..., BaseException | None]:
    names = [f"value{number}" for number in range(len(copyings))]
    copies = [COPY[copying].format(name) for copying, name in zip(copyings, names, strict=True)]
    copying = f"[{', '.join(names)}] = [{', '.join(copies)}]"
    space: dict[str, Any] = {
        "CURRENT": CURRENT,
        "deep_copy": deep_copy,
        "islice": islice,
        "plain": plain,
    }
    exec(LOOP.format(names=", ".join(names), copies=copying), space)
    loop: Callable[..., BaseException | None] = space["loop"]
    return loop


def rows_of(lists: list[list[Any]], count: int) -> Iterator[Row]:
    """Lists with a value for every call go side by side. Shorter ones give every combination."""
    if not lists:
        return repeat((), count)
    if all(len(values) == count for values in lists):
        return zip(*lists, strict=True)
    return product(*lists)


def keeping_rows(function: Callable[..., Any], kept: list[Row]) -> Callable[..., Any]:
    def call(*row: Any) -> Any:
        kept.append(row)
        return function(*row)

    return call


def differs(after: Row, before: Row) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True


def write_values(answers: list[Any], all_whole: bool) -> dict[str, Any]:
    """The answers of many calls, in the quickest of three forms that can hold them.

    Each is a whole number, or has been through `plain`.
    """
    if all_whole:
        with suppress(ValueError):  # Ten times quicker than JSON, both ways.
            return {"bytes": bytearray(answers).hex()}
    if list not in set(map(type, answers)):
        with suppress(ValueError):
            return {"scalars": json.dumps(answers)}
    return {"values": [plain(each) if type(each) is int else each for each in answers]}


def read_values(reply: dict[str, Any]) -> Sequence[Any]:
    """Read what `write_values` wrote, and put each exception in its call's place."""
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
