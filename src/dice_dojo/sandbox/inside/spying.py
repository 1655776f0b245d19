"""Notice which calls lean on a call that the program is known to get wrong."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Self

from dice_dojo.sandbox.inside.student_module import StudentModule
from dice_dojo.sandbox.values import call_key

Function = Callable[..., Any]


class Spies:
    """While they are in place, `tainted` gains each step in which a known fault is called."""

    def __init__(self, student: StudentModule, known_faults: dict[str, bytes]) -> None:
        self.student = student
        self.faults = {
            name: set(map(call_key, student.unpickle(data))) for name, data in known_faults.items()
        }
        self.tainted: set[int] = set()
        self._replaced: list[tuple[dict[str, Any], str, Function]] = []

    def around(self, name: str, function: Function) -> Function:
        if name not in self.faults:
            return function
        faults, progress = self.faults[name], self.student.progress

        @wraps(function)
        def spy(*arguments: Any, **keywords: Any) -> Any:
            try:
                is_fault = call_key((*arguments, *keywords.values())) in faults
            except Exception:  # The student's own objects may refuse to be a key.
                is_fault = False
            if is_fault:
                self.tainted.add(progress.step)
            return function(*arguments, **keywords)

        return spy

    def __enter__(self) -> Self:
        for name in self.faults:
            function = self.student.names.get(name)
            if not callable(function) or isinstance(function, type):
                continue
            spy, replaced = self.around(name, function), (name, function)
            # A function that came from a helper module is called there by its name too.
            for names in (self.student.names, getattr(function, "__globals__", {})):
                if names.get(name) is function:
                    names[name] = spy
                    self._replaced.append((names, *replaced))
        return self

    def __exit__(self, *_: object) -> None:
        for names, name, function in self._replaced:
            names[name] = function
