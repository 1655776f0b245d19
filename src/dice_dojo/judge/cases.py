"""A batch of calls and what each must give. Only the calls are sent to the worker."""

import io
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import chain, product, starmap
from math import prod
from pathlib import Path
from typing import Any

from dice_dojo.judge.values import show
from dice_dojo.kit.kata import read

USUAL_PACE, STRIDE = 0.002, 100
MUTABLE = frozenset({list, dict, set})


class Each:
    """Inputs: every combination of one value from each argument's list, simplest first."""

    def __init__(self, *arguments: Iterable[Any]) -> None:
        self.lists = [list(values) for values in arguments]
        self.sizes = [len(values) for values in self.lists]

    def __len__(self) -> int:
        return prod(self.sizes)

    def __iter__(self) -> Any:
        return product(*self.lists)

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple(values[index // each % len(values)] for values, each, _ in self.columns())

    def columns(self) -> list[tuple[list[Any], int, int]]:
        """Each argument's values, how often each one repeats, and how often the list does."""
        sizes = self.sizes
        return [(v, prod(sizes[n + 1 :]), prod(sizes[:n])) for n, v in enumerate(self.lists)]


@dataclass(frozen=True)
class Driver:
    """A function in a file of the suite that runs beside the student's code, for classes and
    callbacks. It is called as `function(module, *arguments)` and returns plain data. The student
    can read it, so it holds no expected values."""

    path: Path
    function: str
    needs: Sequence[str]


@dataclass(eq=False)
class Cases:
    """Calls of one function, simplest first, and the rule that gives each one's right answer.

    `inputs` is an `Each`, or a list with a tuple of arguments for each call.
    `noun` counts the inputs in feedback. `seconds` is the average time allowed for a call.
    `view` turns an answer into what is compared, and must accept any value.
    `describe` writes a call for feedback, where the plain call would not read well.
    `untouched` makes it a failure to change an argument.
    """

    function: str | Driver
    rule: Callable[..., Any]
    inputs: Each | Sequence[tuple[Any, ...]]
    _: KW_ONLY
    noun: str = "inputs"
    seconds: float = USUAL_PACE
    view: Callable[[Any], Any] | None = None
    describe: Callable[..., str] | None = None
    untouched: bool = False

    def __len__(self) -> int:
        return len(self.inputs)

    @cached_property
    def expected(self) -> list[Any]:
        return list(starmap(self.rule, self.inputs))

    @cached_property
    def request(self) -> dict[str, Any]:
        inputs, function = self.inputs, self.function
        if isinstance(inputs, Each):
            columns = inputs.columns()
        else:
            columns = [(list(values), 1, 1) for values in zip(*inputs, strict=True)]
        plain = isinstance(function, str)
        return {
            "needs": [function] if isinstance(function, str) else list(function.needs),
            "driver": None if plain else self._driver(),
            "arguments": tuple((pickled(v), copier(v), each, times) for v, each, times in columns),
            "count": len(self),
            # A sample is enough for a remark, and keeps the usual batch quick.
            "watched": len(self) if self.untouched else 20 * plain,
            "stride": self.stride,
        }

    @property
    def stride(self) -> int:
        """The calls of a long batch of quick ones are timed in groups."""
        return STRIDE if len(self) > STRIDE and self.seconds <= USUAL_PACE else 1

    def only(self, indexes: Iterable[int]) -> "Cases":
        return replace(self, inputs=[self.inputs[index] for index in indexes])

    def _driver(self) -> tuple[str, str]:
        assert isinstance(self.function, Driver)
        return read(self.function.path), self.function.function

    @property
    def name(self) -> str:
        return self.function if isinstance(self.function, str) else self.function.function

    def call_text(self, index: int, constants: frozenset[str] = frozenset()) -> str:
        arguments = self.inputs[index]
        if self.describe:
            return self.describe(*arguments)
        return f"{self.name}({', '.join(show(argument, constants) for argument in arguments)})"


def students_member(family: str, name: str, siblings: list[str]) -> None:
    """Never called: the worker puts its own look-up in this name's place."""


class Writer(pickle.Pickler):
    """Sends an enum's member by name, for the worker to find in the student's code."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Enum):
            family = type(value)
            return students_member, (family.__name__, value.name, list(family.__members__))
        return NotImplemented


def pickled(values: list[Any]) -> bytes:
    buffer = io.BytesIO()
    Writer(buffer).dump(values)
    return buffer.getvalue()


def copier(values: list[Any]) -> str:
    """The cheapest way of copying that gives each call arguments of its own."""
    kinds = set(map(type, values))
    if not kinds & (MUTABLE | {tuple}):
        return ""
    if kinds in ({list}, {dict}):
        items = chain.from_iterable(values if kinds == {list} else map(dict.values, values))
        if not set(map(type, items)) & (MUTABLE | {tuple}):
            return kinds.pop().__name__
    return "deep"
