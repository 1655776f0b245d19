"""Notice which calls lean on a call that the program is known to get wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

from dice_dojo.sandbox.inside.student_module import StudentModule


def frozen(value: Any) -> Any:
    """A value as a key. A tuple counts as the list of the same items."""
    if isinstance(value, list | tuple):
        return tuple([frozen(item) for item in value])
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    return value


def spy_on(
    function: Callable[..., Any], faults: set[Any], notice: Callable[[], None]
) -> Callable[..., Any]:
    @wraps(function)
    def spy(*arguments: Any, **keywords: Any) -> Any:
        with suppress(Exception):  # The student's own objects may refuse to be a key.
            if frozen([*arguments, *keywords.values()]) in faults:
                notice()
        return function(*arguments, **keywords)

    return spy


@contextmanager
def spying(student: StudentModule, known_faults: dict[str, bytes]) -> Iterator[set[int]]:
    """Yield a set that gains each step during which one of the known faults is called."""
    tainted: set[int] = set()
    replaced = []
    try:
        for name, data in known_faults.items():
            function = student.names.get(name)
            if not callable(function) or isinstance(function, type):
                continue
            faults = set(map(frozen, student.unpickle(data)))
            spy = spy_on(function, faults, lambda: tainted.add(student.progress.step))
            # A function that came from a helper module is called there by its name too.
            for names in (student.names, getattr(function, "__globals__", {})):
                if names.get(name) is function:
                    names[name] = spy
                    replaced.append((names, name, function))
        yield tainted
    finally:
        for names, name, function in replaced:
            names[name] = function
