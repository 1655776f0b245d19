"""The student's module inside the worker, and how things are looked up in it."""

import io
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from dice_dojo.sandbox.calls import students_member
from dice_dojo.sandbox.inside.encoding import description
from dice_dojo.sandbox.inside.progress import Progress


class MissingNameError(BaseException):
    """The student's code lacks a name that the kata asks for."""


def is_constant(names: dict[str, Any], family: str, name: str, siblings: list[str]) -> bool:
    """Whether a module constant stands for the enum's member.

    Constants come first only as a full set: beside the enum, a lone one is something else, such
    as the points for that case.
    """
    on_enum = hasattr(names.get(family), name)
    return name in names and (not on_enum or all(other in names for other in siblings))


def member_in(names: dict[str, Any], family: str, name: str, siblings: list[str]) -> Any:
    """The student's own object for a member of a suite's enum."""
    if is_constant(names, family, name, siblings):
        return names[name]
    if hasattr(names.get(family), name):
        return getattr(names[family], name)
    raise MissingNameError(f"{family}.{name}")


class StudentModule:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.begin(ModuleType("submission"), [])

    def begin(self, module: ModuleType, labels: list[str]) -> None:
        """Turn to a new program. `labels` are the file names that its code is compiled under."""
        self.module, self.labels = module, set(labels)
        self.constants: set[str] = set()
        self.received: list[bytes] = []  # Each list of argument values, in the order of arrival.
        self._unpickled: dict[int, list[Any]] = {}

    @property
    def names(self) -> dict[str, Any]:
        return vars(self.module)

    def function(
        self, needs: tuple[str, ...], driver: tuple[str, str] | None
    ) -> Callable[..., Any]:
        for name in needs:
            if not callable(self.names.get(name)):
                raise MissingNameError(name)
        if driver is None:
            function: Callable[..., Any] = self.names[needs[0]]
            return function
        source, name = driver
        drivers: dict[str, Any] = {"__name__": "driver"}
        exec(compile(source, "<driver>", "exec"), drivers)
        return partial(drivers[name], self.module)

    def receive(self, values: bytes | int) -> int:
        """The number of a column's list of values, which is kept if it is new."""
        if isinstance(values, int):
            return values
        self.received.append(values)
        return len(self.received) - 1

    def values(self, number: int) -> list[Any]:
        if number not in self._unpickled:
            self._unpickled[number] = self.unpickle(self.received[number])
        return self._unpickled[number]

    def unpickle(self, data: bytes) -> list[Any]:
        """The values, with the student's own objects for the judge's enum members."""
        values: list[Any] = ArgumentUnpickler(data, self.member).load()
        return values

    def member(self, family: str, name: str, siblings: list[str]) -> Any:
        if is_constant(self.names, family, name, siblings):
            self.constants.add(family)
        return member_in(self.names, family, name, siblings)

    def defined(self) -> list[str]:
        """The functions and classes that the program itself defines."""
        return [
            name
            for name, value in self.names.items()
            if callable(value) and getattr(value, "__module__", None) == self.module.__name__
        ]

    def label_of(self, filename: str) -> str:
        """What the student calls the file that some code came from. Other code gets no label."""
        path = Path(filename)
        if path.is_relative_to(Path.cwd()):
            filename = path.relative_to(Path.cwd()).as_posix()
        return filename if filename in self.labels else ""

    def place_of(self, error: BaseException) -> tuple[str, int]:
        """The student's own line that was running, or else nothing."""
        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            if label := self.label_of(frame.f_code.co_filename):
                return label, line
        return "", 0


class ArgumentUnpickler(pickle.Unpickler):
    def __init__(self, data: bytes, member: Callable[..., Any]) -> None:
        super().__init__(io.BytesIO(data))
        self.member = member

    def find_class(self, module: str, name: str) -> Any:
        if name == students_member.__name__:
            return self.member
        return super().find_class(module, name)


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:300].replace(str(Path.cwd()), ".")
    except Exception:
        return description(error)
