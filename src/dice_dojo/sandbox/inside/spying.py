"""Notice which calls lean on a call that the program is known to get wrong."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Self

from dice_dojo.sandbox.calls import Calls
from dice_dojo.sandbox.inside.student_module import StudentModule
from dice_dojo.sandbox.values import call_key

Function = Callable[..., Any]


class Withheld:
    """Stands in for an answer. It can be kept and printed, but any other use of it raises."""

    def __eq__(self, other: object) -> bool:
        raise TypeError

    def __bool__(self) -> bool:
        raise TypeError


def spoilt(answer: Any) -> Any:
    """Something that cannot be used like the answer. `is False` would take Withheld silently."""
    return not answer if isinstance(answer, bool) else Withheld()


class Spies:
    """While they are in place, `tainted` gains each step in which a known fault is called."""

    def __init__(self, student: StudentModule, request: Calls) -> None:
        self.student, self.spoils = student, request.spoils_faults
        self.faults = {
            name: set(map(call_key, student.unpickle(data)))
            for name, data in request.known_faults.items()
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
            answer = function(*arguments, **keywords)
            return spoilt(answer) if is_fault and self.spoils else answer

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
