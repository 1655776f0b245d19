"""The student's module inside the worker, and how things are looked up in it."""

import io
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import EnumType
from functools import cache, partial
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from dice_dojo.sandbox.calls import students_member
from dice_dojo.sandbox.inside import kept
from dice_dojo.sandbox.inside.encoding import description
from dice_dojo.sandbox.inside.folder import Folder
from dice_dojo.sandbox.inside.progress import Progress


class MissingNameError(BaseException):
    """The student's code lacks a name that the kata asks for."""


def names_in(code: Any) -> set[str]:
    """The global names and the attributes in a function's code, and in the code inside it."""
    inner = (each for each in code.co_consts if hasattr(each, "co_names"))
    return set(code.co_names).union(*map(names_in, inner))


def uses_constants(names: dict[str, Any], family: str, members: list[str]) -> bool:
    """Whether code that has both an enum and a constant for each member works with the constants.

    It does if no function names the enum, and the constants are named by a function, are the keys
    of a table, or are functions themselves.
    """
    values = list(names.values())
    functions = [value for value in values if type(value) is type(names_in)]
    named = {
        name for each in functions if each.__globals__ is names for name in names_in(each.__code__)
    }
    if family in named:
        return False
    keys = {id(key) for value in values if type(value) is dict for key in value}
    return any(
        name in named or id(names[name]) in keys or callable(names[name]) for name in members
    )


def is_constant(names: dict[str, Any], family: str, name: str, siblings: list[str]) -> bool:
    """Whether a module constant stands for the enum's member.

    Beside the enum, a lone constant is something else, such as the points for that case.
    """
    if not hasattr(names.get(family), name):
        return name in names
    return all(other in names for other in siblings) and uses_constants(names, family, siblings)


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
        self.folder = Folder()
        self.begin(ModuleType("submission"), [])

    def begin(self, module: ModuleType, labels: list[str]) -> None:
        """Turn to a new program. `labels` are the file names that its code is compiled under."""
        self.module, self.labels = module, set(labels)
        self.constants: set[str] = set()
        self.received = list(kept.PICKLED)  # Each list of argument values, in the order of arrival.
        self._unpickled = dict(kept.UNPICKLED)
        self.label_of = cache(self._label_of)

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
        with self.folder.set_aside():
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
        with self.folder.set_aside():
            values: list[Any] = ArgumentUnpickler(data, self.member).load()
        return values

    def member(self, family: str, name: str, siblings: list[str]) -> Any:
        """From the program's own names, or else from a module of the student's that it imported."""
        for names in (self.names, *map(vars, self.folder.imported)):
            with suppress(MissingNameError):
                member = member_in(names, family, name, siblings)
                if is_constant(names, family, name, siblings):
                    self.constants.add(family)
                return member
        raise MissingNameError(f"{family}.{name}")

    def twins(self) -> list[str]:
        """The enums that have a constant for each member, not all with the member's value."""
        names, found = self.names, []
        for family, value in names.items():
            members: Mapping[str, Any] = value.__members__ if isinstance(value, EnumType) else {}
            if members and all(name in names for name in members):
                with suppress(Exception):  # The student's own objects may refuse to be compared.
                    if any(names[name] != member for name, member in members.items()):
                        found.append(family)
        return found

    def defined(self) -> list[str]:
        """The functions and classes that the program itself defines, apart from enums."""
        return [
            name
            for name, value in self.names.items()
            if callable(value)
            and not isinstance(value, EnumType)
            and getattr(value, "__module__", None) == self.module.__name__
        ]

    def _label_of(self, filename: str) -> str:
        """What the student calls the file that some code came from. Other code gets no label."""
        label = filename if filename in self.labels else self.folder.name_of(filename)
        return label if label in self.labels else ""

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
