"""A batch of calls, what each must give, and which answers are wrong.

Only the calls are sent to the worker.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress, count, product, starmap
from math import isclose, prod
from operator import ne
from pathlib import Path
from typing import Any

from ..text import decode
from .calls import Answers, Calls, Column
from .values import Raised, Words, show

USUAL_PACE = 0.002
STRIDE = 100  # The calls of a long batch of quick ones are timed in groups of so many.
WATCHED = 20  # A sample of changed arguments is enough for a remark.
CHANGED = Words("changed its argument")


class Each:
    """Inputs: every combination of one value from each argument's list, simplest first."""

    def __init__(self, *arguments: Iterable[Any]) -> None:
        self.lists = [list(values) for values in arguments]
        self.sizes = [len(values) for values in self.lists]

    def __len__(self) -> int:
        return prod(self.sizes)

    def __iter__(self) -> Any:
        return product(*self.lists)

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple(values[index // repeat % len(values)] for values, repeat in self.columns())

    def columns(self) -> list[tuple[list[Any], int]]:
        """Each argument's values, and how many calls in a row have the same one."""
        return [(values, prod(self.sizes[n + 1 :])) for n, values in enumerate(self.lists)]


@dataclass(frozen=True)
class Driver:
    """A function in a file of the suite that runs beside the student's code, for classes and
    callbacks. It is called as `function(module, *arguments)` and returns plain data. The student
    can read it, so it holds no expected values."""

    path: Path
    function: str
    needs: Sequence[str]
    source: str = ""  # The file's text, for a self-check, which has no such file.


@dataclass(eq=False)
class Cases:
    """Calls of one function, simplest first, and the rule that gives each one's right answer.

    `inputs` is an `Each`, or a list with a tuple of arguments for each call.
    `noun` counts the inputs in feedback. `seconds` is the average time allowed for a call.
    `view` turns an answer into what is compared, and must accept any value.
    `describe` writes a call for feedback, where the plain call would not read well.
    `explain` takes a call's arguments, and says in a few words why its right answer is right.
    `untouched` makes it a failure to change an argument.
    `tolerance` lets a number be off by so much, or by that share of a number above 1.
    """

    function: str | Driver
    rule: Callable[..., Any]
    inputs: Each | Sequence[tuple[Any, ...]]
    _: KW_ONLY
    noun: str = "inputs"
    seconds: float = USUAL_PACE
    view: Callable[[Any], Any] | None = None
    describe: Callable[..., str] | None = None
    untouched: bool = False
    tolerance: float | None = None
    explain: Callable[..., str] | None = None
    # The rest are for the cases of inputs.txt, and a suite does not give them.
    answers: list[Any] | None = None  # The right ones, in place of the rule's.
    files: dict[str, bytes] = field(default_factory=dict)  # They are put beside the code.
    is_secret: bool = False
    shown_as: str = ""  # "session", or how printed text is compared. See `transcripts.py`.

    def __len__(self) -> int:
        return len(self.inputs)

    @property
    def name(self) -> str:
        return self.function if isinstance(self.function, str) else self.function.function

    @cached_property
    def expected(self) -> list[Any]:
        return list(starmap(self.rule, self.inputs)) if self.answers is None else self.answers

    @cached_property
    def expected_bytes(self) -> bytes | None:
        """The right answers, if all are whole numbers that fit in a byte."""
        if set(map(type, self.expected)) == {int}:
            with suppress(ValueError):
                return bytes(self.expected)
        return None

    @cached_property
    def calls(self) -> Calls:
        """The message for a worker."""
        if isinstance(self.inputs, Each):
            columns = [Column.of(values) for values in self.inputs.lists]
        else:
            columns = [Column.of(list(values)) for values in zip(*self.inputs, strict=True)]
        needs: tuple[str, ...] = (self.name,)
        driver, watched = None, WATCHED
        if isinstance(self.function, Driver):
            needs, watched = tuple(self.function.needs), 0
            driver = self.function.source or decode(self.function.path.read_bytes()), self.name
        if self.untouched:
            watched = len(self)
        many_and_quick = len(self) > STRIDE and self.seconds <= USUAL_PACE
        stride = STRIDE if many_and_quick else 1
        return Calls(
            needs,
            driver,
            tuple(columns),
            len(self),
            watched,
            stride,
            self.files,
            self.shown_as == "session",
        )

    def only(self, indexes: Iterable[int]) -> "Cases":
        numbers = list(indexes)
        answers = self.answers and [self.answers[number] for number in numbers]
        return replace(self, inputs=[self.inputs[number] for number in numbers], answers=answers)

    def call_text(self, index: int, constants: frozenset[str] = frozenset()) -> str:
        arguments = self.inputs[index]
        if self.describe:
            return self.describe(*arguments)
        return f"{self.name}({', '.join(show(argument, constants) for argument in arguments)})"


def seen_values(cases: Cases, answers: Answers) -> Sequence[Any]:
    """The answers as the suite compares them."""
    if cases.view is None:
        return answers.values
    return [each if isinstance(each, Raised) else cases.view(each) for each in answers.values]


def wrong_answers(cases: Cases, answers: Answers) -> dict[int, Any]:
    """Each wrong input's number, in order, with what the suite saw of its answer."""
    seen, expected = seen_values(cases, answers), cases.expected
    wrong = {}
    if seen != (cases.expected_bytes if isinstance(seen, bytes) else expected):
        wrong = {n: seen[n] for n in compress(count(), map(ne, seen, expected))}
        if cases.tolerance is not None:
            wrong = {n: a for n, a in wrong.items() if not near(a, expected[n], cases.tolerance)}
        if len(seen) < len(cases):  # An early end is never a pass, even on an expected exception.
            wrong[len(seen) - 1] = seen[-1]
    if cases.untouched and answers.changed:
        wrong = dict.fromkeys(answers.changed, CHANGED) | wrong
        wrong = {n: wrong[n] for n in sorted(wrong)}
    return wrong


def near(answer: Any, expected: Any, tolerance: float) -> bool:
    """Whether the two are equal, but for small differences between numbers at any depth."""
    if isinstance(expected, float | Fraction) and isinstance(answer, int | float | Fraction):
        return isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(expected, int) and isinstance(answer, float | Fraction):
        return isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(expected, list | tuple) and type(answer) is type(expected):
        pairs = zip(answer, expected, strict=False)
        return len(answer) == len(expected) and all(near(a, e, tolerance) for a, e in pairs)
    if isinstance(expected, dict) and isinstance(answer, dict):
        same_keys = answer.keys() == expected.keys()
        return same_keys and all(near(answer[key], expected[key], tolerance) for key in expected)
    return bool(answer == expected)
