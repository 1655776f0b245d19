"""Call a student's function on many inputs, inside the worker."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from itertools import islice
from typing import Any

from dice_dojo.sandbox.calls import Calls, Copying, ends_the_calls
from dice_dojo.sandbox.inside.arguments import Row, changed_rows, deep_copy, keeping_rows, rows_of
from dice_dojo.sandbox.inside.encoding import encoded, plain
from dice_dojo.sandbox.inside.progress import CURRENT
from dice_dojo.sandbox.inside.spying import Spies
from dice_dojo.sandbox.inside.student_module import MissingNameError, StudentModule, message_of
from dice_dojo.sandbox.values import Raised

# Python makes a call much sooner when its arguments are spelt out, so this loop is written out
# for each number and kind of them. An answer is copied at once, by `plain`, as a function may
# return the same list every time.
LOOP = """
def loop(function, rows, answers, until, stride, slots, batch):
    for first in range(len(answers), until, stride):
        slots[CURRENT] = first
        for [{names}] in islice(rows, stride):
            {copies}
            try:
                answer = function({names})
            except BaseException as error:
                return error
            if type(answer) is not int:
                batch.all_whole, answer = False, plain(answer)
            answers.append(answer)
"""
COPY = {"none": "{}", "list": "{}.copy()", "dict": "{}.copy()", "deep": "deep_copy({})"}


@cache
def loop_for(copyings: tuple[Copying, ...]) -> Callable[..., BaseException | None]:
    names = [f"value{number}" for number in range(len(copyings))]
    copies = [COPY[copying].format(name) for copying, name in zip(copyings, names, strict=True)]
    copying = f"[{', '.join(names)}] = [{', '.join(copies)}]"
    space: dict[str, Any] = {
        "CURRENT": CURRENT,
        "deep_copy": deep_copy,
        "islice": islice,
        "plain": plain,
    }
    exec(LOOP.format(names=", ".join(names), copies=copying), space)
    loop: Callable[..., BaseException | None] = space["loop"]
    return loop


def call(student: StudentModule, request: Calls) -> dict[str, Any]:
    numbers = [student.receive(column.values) for column in request.columns]
    batch, kept = Batch(student, request), list[Row]()
    try:
        with Spies(student, request) if request.known_faults else nullcontext() as spies:
            function = student.function(request.needs, request.driver)
            if spies and request.driver:
                function = spies.around(request.callee, function)
            lists = [student.values(number) for number in numbers]
            rows, watched = rows_of(lists, request.steps), min(request.watched, request.steps)
            batch.run(keeping_rows(function, kept), islice(rows, watched), watched)
            batch.run(function, rows, request.steps)
    except MissingNameError as error:
        return {"missing": str(error), "defined": student.defined()}
    return encoded(batch.answers, batch.all_whole) | {
        "raised": [[kinds_of(kind), indexes] for kind, indexes in batch.raised.items()],
        "error": batch.first_error,
        "printed": student.progress.printed(),
        "changed": changed_rows(kept, rows_of(lists, request.steps)),
        "constants": sorted(student.constants),
        "tainted": sorted(spies.tainted) if spies else [],
    }


class Batch:
    """The answers to one request so far. A call that raises does not stop the others."""

    def __init__(self, student: StudentModule, request: Calls) -> None:
        self.student, self.stride = student, request.stride
        self.loop = loop_for(tuple([column.copying for column in request.columns]))
        self.answers: list[Any] = []
        self.raised: dict[type, list[int]] = {}
        self.first_error: list[Any] | None = None
        self.all_whole, self.ended = True, False

    def run(self, function: Callable[..., Any], rows: Iterator[Row], until: int) -> None:
        """Make calls until there are so many answers, which is when the rows end."""
        slots = self.student.progress.slots
        while len(self.answers) < until and not self.ended:
            error = self.loop(function, rows, self.answers, until, self.stride, slots, self)
            if error is not None:
                self._note(error)

    def _note(self, error: BaseException) -> None:
        kind = type(error)
        if kind not in self.raised:
            self.raised[kind] = []
            self.ended = ends_the_calls(Raised(kinds_of(kind)))
        self.raised[kind].append(len(self.answers))
        self.answers.append(None)
        self.all_whole = False
        self.first_error = self.first_error or [message_of(error), *self.student.place_of(error)]


def kinds_of(error: type) -> tuple[str, ...]:
    return tuple(kind.__name__ for kind in error.__mro__)
