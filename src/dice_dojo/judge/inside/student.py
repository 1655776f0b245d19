"""The student's module inside the worker: load it, look things up in it, call it."""

import io
import json
import marshal
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from dice_dojo.judge.inside.board import CURRENT, Board
from dice_dojo.judge.inside.plain import SCALARS, description, plain

Column = tuple[list[Any], str, int, int]  # values, how to copy one, repeats of each, repeats of all
# After one of these the rest of a batch tells nothing new, or takes too long to fail.
FINAL = (NotImplementedError, RecursionError, MemoryError)


class MissingNameError(BaseException):
    """The student's code lacks a name that the kata asks for."""


def deep_copy(value: Any) -> Any:
    kind = type(value)
    if kind in (list, tuple, set):
        return kind(map(deep_copy, value))
    return {key: deep_copy(item) for key, item in value.items()} if kind is dict else value


COPIERS: dict[str, Callable[[Any], Any]] = {"list": list.copy, "dict": dict.copy, "deep": deep_copy}


def calls(columns: list[Column], count: int) -> Iterator[tuple[Any, ...]]:
    """The arguments of each call, every one a fresh copy."""

    def spread(values: list[Any], copier: str, each: int, times: int) -> Iterable[Any]:
        items: Iterable[Any] = chain.from_iterable(repeat(values, times))
        if each > 1:
            items = chain.from_iterable(map(repeat, items, repeat(each)))
        return map(COPIERS[copier], items) if copier else items

    return zip(*(spread(*c) for c in columns), strict=False) if columns else repeat((), count)


class Student:
    """Each public method answers one kind of request."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.module = ModuleType("submission")
        self.labels: set[str] = set()
        self.constants: set[str] = set()

    def load(
        self,
        name: str,
        statements: list[bytes | None],
        files: dict[str, str],
        labels: list[str],
        functions: list[str],
    ) -> dict[str, Any]:
        """Run the top-level statements one by one, so that a failing one costs only itself."""
        self.labels = set(labels)
        for filename, text in files.items():
            path = Path(filename)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", errors="replace")
        self.module = sys.modules.setdefault(name, ModuleType(name))
        if hasattr(self.module, "__file__"):  # The name belongs to a module of Python's own.
            self.module = sys.modules[f"kata_{name}"] = ModuleType(f"kata_{name}")
        space = vars(self.module)
        space["__file__"] = str(Path(f"{name}.py").resolve())
        failed, replaced = [], []
        for index, code in enumerate(statements):
            if code is None:
                continue
            self.board.slots[CURRENT] = index
            defined = {key: space[key] for key in functions if callable(space.get(key))}
            try:
                exec(marshal.loads(code), space)
            except BaseException as error:
                failed.append([index, type(error).__name__, self._message(error)])
            for key, function in defined.items():
                if not callable(space.get(key)):
                    space[key] = function
                    replaced.append([index, key])
        return {"failed": failed, "replaced": replaced}

    def call(
        self,
        needs: list[str],
        driver: tuple[str, str] | None,
        arguments: bytes,
        count: int,
        watched: int,
    ) -> dict[str, Any]:
        """Call a function on every row of arguments; see if it changes the first `watched` rows."""
        try:
            function = self._function(needs, driver)
            columns = self._unpickle(arguments)
        except MissingNameError as error:
            return {"missing": str(error), "defined": self._defined()}
        rows = calls(columns, count)
        head = list(islice(rows, watched))
        numbered = enumerate(chain(head, rows))
        answers: list[Any] = []
        raised: dict[type, list[int]] = {}
        keep, slots, first_error = answers.append, self.board.slots, None
        while len(answers) < count:
            try:
                for slots[0], row in numbered:
                    keep(function(*row))
                break
            except BaseException as error:
                raised.setdefault(type(error), []).append(len(answers))
                keep(None)
                first_error = first_error or [self._message(error), *self._place(error)]
                if isinstance(error, FINAL) or not isinstance(error, Exception):
                    break
        pairs = enumerate(zip(head, calls(columns, count), strict=False))
        changed = [index for index, (after, before) in pairs if differs(after, before)]
        return {
            **self._encode(answers),
            "raised": [[[k.__name__ for k in kind.__mro__], at] for kind, at in raised.items()],
            "error": first_error,
            "changed": changed,
            "constants": sorted(self.constants),
        }

    def _encode(self, answers: list[Any]) -> dict[str, Any]:
        kinds = set(map(type, answers))
        if kinds == {int}:
            try:
                return {"bytes": bytes(answers).hex()}  # Ten times quicker than JSON, both ways.
            except ValueError:
                pass
        if kinds <= SCALARS | {int}:
            try:
                return {"scalars": json.dumps(answers)}
            except ValueError:
                pass
        return {"answers": [plain(answer) for answer in answers]}

    def _function(self, needs: list[str], driver: tuple[str, str] | None) -> Callable[..., Any]:
        space = vars(self.module)
        for name in needs:
            if not callable(space.get(name)):
                raise MissingNameError(name)
        if driver is None:
            function: Callable[..., Any] = space[needs[0]]
            return function
        source, name = driver
        drivers: dict[str, Any] = {"__name__": "driver"}
        exec(compile(source, "<driver>", "exec"), drivers)
        return lambda *arguments: drivers[name](self.module, *arguments)

    def _unpickle(self, arguments: bytes) -> list[Column]:
        """Read the judge's arguments, putting the student's own objects for its enum members."""
        member = self._member

        class Reader(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                return member if name == "students_member" else super().find_class(module, name)

        columns: list[Column] = Reader(io.BytesIO(arguments)).load()
        return columns

    def _member(self, family: str, name: str, siblings: list[str]) -> Any:
        """A module constant of that name, or else the member of the student's enum.

        Constants come first only as a full set: beside the enum, a lone one is something else,
        such as the points for that case.
        """
        space = vars(self.module)
        on_enum = hasattr(space.get(family), name)
        if name in space and (not on_enum or all(other in space for other in siblings)):
            self.constants.add(family)
            return space[name]
        if on_enum:
            return getattr(space[family], name)
        raise MissingNameError(f"{family}.{name}")

    def _defined(self) -> list[str]:
        home = self.module.__name__
        space = vars(self.module).items()
        return [k for k, v in space if callable(v) and getattr(v, "__module__", None) == home]

    def _message(self, error: BaseException) -> str:
        try:
            return str(error)[:300].replace(str(Path.cwd()), ".")
        except Exception:
            return description(error)

    def _place(self, error: BaseException) -> tuple[str, int]:
        """The student's own line that was running, or else nothing."""
        here = Path.cwd()
        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            label = frame.f_code.co_filename
            if Path(label).is_relative_to(here):
                label = Path(label).relative_to(here).as_posix()
            if label in self.labels:
                return label, line
        return "", 0


def differs(after: tuple[Any, ...], before: tuple[Any, ...]) -> bool:
    try:
        return after != before
    except Exception:
        return True
