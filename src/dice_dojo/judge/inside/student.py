"""The student's module inside the worker: load it, look things up in it, call it."""

import io
import json
import marshal
import pickle
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat, starmap
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from dice_dojo.judge.inside.board import CURRENT, Board
from dice_dojo.judge.inside.plain import SCALARS, description, plain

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


def fresh(values: list[Any], copier: str, each: int, times: int) -> Iterator[Any]:
    """One argument of each call in turn, every one a copy of its own."""
    spread = values * (each * times)
    if each > 1:
        for offset in range(each):
            spread[offset::each] = values * times
    return map(COPIERS[copier], spread) if copier else iter(spread)


class Student:
    """Each public method answers one kind of request."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.module = ModuleType("submission")
        self.labels: set[str] = set()
        self.constants: set[str] = set()
        self.values: dict[int, list[Any]] = {}

    def load(
        self,
        name: str,
        statements: list[bytes | None],
        files: dict[str, str],
        labels: list[str],
        functions: list[str],
    ) -> dict[str, Any]:
        """Run the top-level statements one by one, so that a failing one costs only itself."""
        self.labels, self.values = set(labels), {}
        for filename, text in files.items():
            path = Path(filename)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", errors="replace")
        base = name if f"{name}.py" in files else ""  # The program builds on a file of that name.
        if base or name in sys.stdlib_module_names:
            name = f"kata_{name}"
        self.module = sys.modules[name] = ModuleType(name)
        space = vars(self.module)
        space["__file__"] = str(Path(f"{name}.py").resolve())
        space |= {"__package__": name, "__path__": [str(Path.cwd())]}  # For `from .helper import`.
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
        if base in sys.modules:
            space |= vars(sys.modules[base]) | space
        return {"failed": failed, "replaced": replaced}

    def call(
        self,
        needs: list[str],
        driver: tuple[str, str] | None,
        arguments: list[tuple[int, str, int, int]],
        values: dict[int, bytes],
        count: int,
        watched: int,
        stride: int,
    ) -> dict[str, Any]:
        """Call a function on every row of arguments, and see if it changes the first `watched`.

        Each of `arguments` is a list's key, its copier, and how often its values and it repeat.
        `values` has the lists of argument values that are new to this worker.
        The board is told of every `stride`-th call. Telling it of each costs as much as a call.
        """
        try:
            function = self._function(needs, driver)
            self.values |= {key: self._unpickle(data) for key, data in values.items()}
        except MissingNameError as error:
            return {"missing": str(error), "defined": self._defined()}
        columns: list[Iterator[Any]] = []
        lent: list[tuple[list[Any], list[Any]]] = []  # The watched copies, and what they were.
        for key, copier, each, times in arguments:
            column = fresh(self.values[key], copier, each, times)
            if copier:
                head, originals = list(islice(column, watched)), self.values[key]
                lent.append(
                    (head, [originals[n // each % len(originals)] for n in range(len(head))])
                )
                column = chain(head, column)
            columns.append(column)
        results = map(function, *columns) if columns else starmap(function, repeat(()))
        answers: list[Any] = []
        raised: dict[type, list[int]] = {}
        first_error = None
        while (done := len(answers)) < count:
            self.board.slots[CURRENT] = done
            try:
                if stride == 1:
                    answers.append(next(results))
                else:
                    answers.extend(islice(results, min(stride, count - done)))
                    if len(answers) < min(done + stride, count):
                        raise StopIteration  # The function did, and `extend` took it for the end.
            except BaseException as error:
                raised.setdefault(type(error), []).append(len(answers))
                answers.append(None)
                first_error = first_error or [self._message(error), *self._place(error)]
                if isinstance(error, FINAL) or not isinstance(error, Exception):
                    break
        pairs = (pair for copies in lent for pair in enumerate(zip(*copies, strict=True)))
        changed = sorted({index for index, (after, before) in pairs if differs(after, before)})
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

    def _unpickle(self, data: bytes) -> list[Any]:
        """One argument's values, with the student's own objects for the judge's enum members."""
        member = self._member

        class Reader(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                return member if name == "students_member" else super().find_class(module, name)

        values: list[Any] = Reader(io.BytesIO(data)).load()
        return values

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


def differs(after: Any, before: Any) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True
