"""Call a student's function on many inputs, inside the worker."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice, repeat, starmap
from typing import Any

from dice_dojo.sandbox.calls import Calls, Column, ends_the_calls
from dice_dojo.sandbox.inside.encoding import encoded, plain
from dice_dojo.sandbox.inside.progress import CURRENT
from dice_dojo.sandbox.inside.spying import Spies
from dice_dojo.sandbox.inside.student_module import MissingNameError, StudentModule, message_of
from dice_dojo.sandbox.values import Raised


def deep_copy(value: Any) -> Any:
    kind = type(value)
    if kind in (list, tuple, set):
        return kind(map(deep_copy, value))
    if kind is dict:
        return {key: deep_copy(item) for key, item in value.items()}
    return value


COPIERS: dict[str, Callable[[Any], Any]] = {"list": list.copy, "dict": dict.copy, "deep": deep_copy}


def originals(values: list[Any], column: Column) -> Iterator[Any]:
    """The column's value for each call in turn."""
    if column.repeat == 1:
        return cycle(values)
    # Zipping a list with itself repeats each value, and is quicker than a `repeat` for each.
    rounds = starmap(zip, repeat([values] * column.repeat))
    return chain.from_iterable(chain.from_iterable(rounds))


class Argument:
    """One argument of each call in turn, every one a copy of its own."""

    def __init__(self, values: list[Any], column: Column, watched: int) -> None:
        self.copies = originals(values, column)
        self._watched: list[tuple[Any, Any]] = []  # Each copy, and what it was.
        if column.copying != "none":
            copies = map(COPIERS[column.copying], self.copies)
            first = list(islice(copies, watched))
            self._watched = list(zip(first, originals(values, column), strict=False))
            self.copies = chain(first, copies)

    def changed(self) -> list[int]:
        return [index for index, pair in enumerate(self._watched) if differs(*pair)]


def differs(after: Any, before: Any) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True


def call(student: StudentModule, request: Calls) -> dict[str, Any]:
    numbers = [student.receive(column.values) for column in request.columns]
    watched = min(request.watched, request.steps)
    try:
        with Spies(student, request) as spies:
            function = student.function(request.needs, request.driver)
            if request.driver:
                function = spies.around(request.callee, function)
            arguments = [
                Argument(student.values(number), column, watched)
                for number, column in zip(numbers, request.columns, strict=True)
            ]
            if arguments:
                results = map(function, *(argument.copies for argument in arguments))
                reply = collect(student, results, request)
            else:
                reply = collect(student, starmap(function, repeat(())), request)
    except MissingNameError as error:
        return {"missing": str(error), "defined": student.defined()}
    return reply | {
        "printed": student.progress.printed(),
        "changed": sorted({index for argument in arguments for index in argument.changed()}),
        "constants": sorted(student.constants),
        "tainted": sorted(spies.tainted),
    }


def collect(student: StudentModule, results: Iterator[Any], request: Calls) -> dict[str, Any]:
    """Draw the results, which makes the calls. One that raises does not stop the others.

    An answer is copied at once, as a function may return the same list every time.
    """
    answers: list[Any] = []
    all_whole = True
    raised: dict[type, list[int]] = {}
    first_error = None
    slots, steps, stride = student.progress.slots, request.steps, request.stride
    while (done := len(answers)) < steps:
        slots[CURRENT] = done
        group = min(stride, steps - done)
        try:
            for answer in islice(results, group) if group > 1 else [next(results)]:
                if type(answer) is not int:
                    all_whole, answer = False, plain(answer)
                answers.append(answer)
            if len(answers) < done + group:
                raise StopIteration  # The function did, and the loop took it for its end.
        except BaseException as error:
            is_new = type(error) not in raised
            raised.setdefault(type(error), []).append(len(answers))
            answers.append(None)
            all_whole = False
            first_error = first_error or [message_of(error), *student.place_of(error)]
            if is_new and ends_the_calls(Raised(kinds_of(type(error)))):
                break
    return {
        **encoded(answers, all_whole),
        "raised": [[kinds_of(kind), indexes] for kind, indexes in raised.items()],
        "error": first_error,
    }


def kinds_of(error: type) -> tuple[str, ...]:
    return tuple(kind.__name__ for kind in error.__mro__)
