"""The message that has a worker run a program's top level, and its reply."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

ANNOTATION_CHECK = "__annotation_works__"  # Compiled code calls this name, and the worker gives it.
Why = Literal[
    "raised",
    "replaced",  # It would replace a function of the kata with a value.
    "cut_off",  # It comes after an error in its cell, where Jupyter stops.
    "annotation",  # It ran, but without an annotation that could not be evaluated.
    "hung",
    "crashed",  # It ended the worker.
    "untried",  # Several statements before it had hung.
]


@dataclass(frozen=True)
class Skip:
    """Why a top-level statement did not simply run. `name` is the exception's class, the function
    or the annotation."""

    why: Why
    name: str = ""
    message: str = ""


@dataclass(frozen=True)
class TopLevel:
    """How a program's top level ran."""

    skips: dict[int, Skip] = field(default_factory=dict)  # By the statements' numbers.
    printed: str = ""
    twins: tuple[str, ...] = ()  # Enums whose members are also constants, with other values.


@dataclass(frozen=True)
class Step:
    """A top-level statement. See `Statement` and `Piece` for the fields."""

    label: str
    code: bytes | None  # None if it is left out.
    is_definition: bool
    supplies: tuple[str, ...]
    later_annotations: tuple[str, ...]


@dataclass(frozen=True)
class Load:
    module: str  # The name under which the kata's tests would import the program.
    statements: list[Step]
    is_notebook: bool
    files: dict[str, bytes]
    folder: str
    labels: list[str]  # The file names under which the student's code is compiled.
    functions: tuple[str, ...]

    @property
    def steps(self) -> int:
        return len(self.statements)

    def read(self, reply: dict[str, Any]) -> TopLevel:
        numbers = range(self.steps)
        skips = {}
        for index, why, name, message in reply["skips"]:
            if why not in get_args(Why):
                raise ValueError("the reply gives no known reason")
            skips[numbers[index]] = Skip(why, str(name), str(message))
        return TopLevel(skips, str(reply["printed"]), tuple(map(str, reply["twins"])))
