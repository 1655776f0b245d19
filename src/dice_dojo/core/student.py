"""The student's module inside the worker, and how things are looked up in it."""

import builtins
import io
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache, partial, wraps
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from .folder import Folder
from .progress import Progress
from .values import Member, call_key, deep_copy, description, family_of

# Long lists of inputs that a fork server has received and unpickled for all of its workers.
KEPT: list[bytes] = []
KEPT_UNPICKLED: dict[int, list[Any]] = {}  # By their places in KEPT.


class MissingNameError(BaseException):
    """The student's code lacks a name that the kata asks for."""


def students_member(family: str, name: str) -> None:
    """Never called: `unpickled` puts a look-up in this name's place."""


class ArgumentPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Enum | Member):
            return students_member, (family_of(value), value.name)
        return NotImplemented


class ArgumentUnpickler(pickle.Unpickler):
    member: Callable[..., Any]

    def find_class(self, module: str, name: str) -> Any:
        if name == students_member.__name__:
            return self.member
        return super().find_class(module, name)


def pickled(values: list[Any]) -> bytes:
    """An enum's member goes by name, for the worker to find in the student's code."""
    buffer = io.BytesIO()
    ArgumentPickler(buffer, protocol=4).dump(values)
    return buffer.getvalue()


def unpickled(data: bytes, member: Callable[..., Any]) -> list[Any]:
    """`member(family, name)` gives the object for each member of an enum."""
    unpickler = ArgumentUnpickler(io.BytesIO(data))
    unpickler.member = member
    values: list[Any] = unpickler.load()
    return values


class StudentModule:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.folder = Folder()
        self.begin(ModuleType("submission"), [])

    def begin(self, module: ModuleType, labels: list[str], prefers_constants: bool = False) -> None:
        """Turn to a new program. `labels` are the file names that its code is compiled under."""
        self.module, self.labels, self.prefers_constants = module, set(labels), prefers_constants
        self.constants: set[str] = set()  # The enums for whose members it has only constants.
        self.received = list(KEPT)  # Each list of argument values, in the order of arrival.
        self._unpickled = dict(KEPT_UNPICKLED)
        self.label_of = cache(self._label_of)

    @property
    def names(self) -> dict[str, Any]:
        return vars(self.module)

    @property
    def namespaces(self) -> list[dict[str, Any]]:
        """The program's own names, then those of each module of the student's that it imported."""
        return [self.names, *map(vars, self.folder.imported)]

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
        with self.folder.set_aside():
            return unpickled(data, self.member)

    def member(self, family: str, name: str) -> Any:
        """The student's member of that name. A constant stands in only where the enum lacks it."""
        for names in self.namespaces:
            in_enum = hasattr(names.get(family), name)
            if name in names and (self.prefers_constants or not in_enum):
                self.constants.add(family)
                return names[name]
            if in_enum:
                return getattr(names[family], name)
        raise MissingNameError(f"{family}.{name}")

    def conflicting_enums(self) -> list[str]:
        """The enums that have a constant for each member, not all with the member's value."""
        names, found = self.names, []
        for family, value in names.items():
            members: Mapping[str, Any] = value.__members__ if isinstance(value, EnumType) else {}
            if members and all(name in names for name in members):
                with suppress(Exception):  # The student's own objects may refuse to be compared.
                    if any(names[name] != member for name, member in members.items()):
                        found.append(family)
        return found

    def correct(self, name: str, corrections: bytes) -> None:
        """From now on, these calls of a function give their right answers. See `submission.py`."""
        function = self.names.get(name)
        if not callable(function) or isinstance(function, type):
            return
        with suppress(MissingNameError):
            replacement = corrected(function, self.unpickle(corrections))
            for names in [*self.namespaces, getattr(function, "__globals__", {})]:
                for alias in [key for key, value in names.items() if value is function]:
                    names[alias] = replacement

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

    def label_of_frame(self, frame: FrameType) -> str:
        return self.label_of(frame.f_code.co_filename)

    def place_of(self, error: BaseException) -> tuple[str, int]:
        """The student's own line that was running, or else nothing."""
        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            if label := self.label_of_frame(frame):
                return label, line
        return "", 0


def corrected(function: Callable[..., Any], corrections: list[Any]) -> Callable[..., Any]:
    """A correction has a call's arguments, its right answer, and the name of any error to raise."""
    right = {call_key(arguments): (answer, error) for arguments, answer, error in corrections}

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            found = right.get(call_key((*arguments, *keywords.values())))
        except Exception:  # The student's own objects may refuse to be a key.
            found = None
        if found is None:
            return function(*arguments, **keywords)
        answer, error = found
        if error:
            raise getattr(function, "__globals__", {}).get(error) or getattr(
                builtins, error, Exception
            )
        return deep_copy(answer)

    return call


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:300].replace(str(Path.cwd()), ".")
    except Exception:
        return description(error)
