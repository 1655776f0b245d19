"""Make the calls of one batch on the student's code, as the judge would."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter
from types import ModuleType
from typing import Any

from dice_dojo.export.checker.fingerprints import Fingerprints
from dice_dojo.export.checker.outcomes import NONE_ADVICE, Outcome, unwritten, wrong
from dice_dojo.export.checker.running import (
    Names,
    OutOfTime,
    TimeLimit,
    error_lines,
    students_line,
    unattended,
)
from dice_dojo.export.checker.table import FIRST_ARGUMENT, Batch
from dice_dojo.judge.expected import Words, show
from dice_dojo.sandbox.inside.arguments import changed_rows, deep_copy, rows_of
from dice_dojo.sandbox.inside.encoding import plain
from dice_dojo.sandbox.inside.student_module import ArgumentUnpickler, MissingNameError, member_in
from dice_dojo.sandbox.values import Raised, from_plain

COPIERS: dict[str, Callable[[Any], Any]] = {"list": list.copy, "dict": dict.copy, "deep": deep_copy}


def defined_in(source: str, name: str, **given: Any) -> Callable[..., Any]:
    space = {"__name__": "self_check", **given}
    exec(compile(source, "<self-check>", "exec"), space)
    function: Callable[..., Any] = space[name]
    return function


class Attempt:
    """Raises MissingNameError when the student's code lacks a name that the calls need."""

    def __init__(self, batch: Batch, title: str, names: Names) -> None:
        self.batch, self.title, self.names = batch, title, names
        self.fingerprints = Fingerprints(batch.members, batch.errors)
        self.function = self.function_to_call()
        self.view = defined_in(batch.view, "view", Words=Words) if batch.view else None
        member = partial(member_in, names)
        self.lists = [ArgumentUnpickler(values, member).load() for values, _ in batch.columns]
        self.answers: list[Any] = []

    def function_to_call(self) -> Callable[..., Any]:
        for name in self.batch.needs:
            if not callable(self.names.get(name)):
                raise MissingNameError(name)
        if self.batch.driver is None:
            function: Callable[..., Any] = self.names[self.batch.needs[0]]
            return function
        module = ModuleType("submission")
        vars(module).update(self.names)
        return partial(defined_in(*self.batch.driver), module)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return rows_of(self.lists, len(self.batch.calls))

    def copied_rows(self) -> Iterator[tuple[Any, ...]]:
        columns = []
        for place, (_, copying) in enumerate(self.batch.columns):
            values = map(itemgetter(place), self.rows())
            columns.append(map(COPIERS[copying], values) if copying in COPIERS else values)
        return zip(*columns, strict=False) if columns else self.rows()

    def run(self) -> Outcome | None:
        """Collect the answers. Returns a failure that shows without knowing the right ones."""
        batch = self.batch
        copies = self.copied_rows()
        kept = list(copies) if batch.untouched else []
        limit = TimeLimit(batch.stall, batch.pace, self.answers)
        try:
            with unattended(), limit:
                for row in kept or copies:
                    self.answers.append(self.answer_to(row))
        except NotImplementedError:
            return unwritten(self.title, self.call_text(len(self.answers)))
        except OutOfTime as error:
            call = self.call_text(min(len(self.answers), len(batch.calls) - 1))
            lines = [call, *students_line(error, self.names)] if limit.hung else [call]
            return wrong(f"{self.title} {limit.breach()} It was on:", lines)
        except (Exception, SystemExit) as error:
            lines = [self.call_text(len(self.answers)), *error_lines(error, self.names)]
            return wrong(f"{self.title} stops with an error here:", lines)
        if changed := changed_rows(kept, self.rows()):
            lines = [self.call_text(changed[0]), "changed the argument it was given"]
            return wrong(f"{self.title} is wrong here:", lines, "Work on a copy.")
        return None

    def answer_to(self, row: tuple[Any, ...]) -> Any:
        """An exception that is the right answer to some input counts as an answer."""
        try:
            return self.function(*row)
        except Exception as error:
            raised = Raised(tuple(kind.__name__ for kind in type(error).__mro__))
            if self.fingerprints.foreseen(raised) and not isinstance(error, NotImplementedError):
                return raised
            raise

    def seen(self, answer: Any) -> Any:
        """What the suite would see of an answer."""
        if isinstance(answer, Raised):
            return answer
        answer = from_plain(plain(answer))
        return self.view(answer) if self.view else answer

    def answer_fingerprints(self) -> list[str]:
        if self.batch.grids:
            pairs = zip(self.answers, self.batch.grids, strict=True)
            return [self.fingerprints.of(self.seen(answer), iter(row)) for answer, row in pairs]
        distinct = dict(zip(map(id, self.answers), self.answers, strict=True))
        texts = {key: self.fingerprints.exact(self.seen(each)) for key, each in distinct.items()}
        return [texts[key] for key in map(id, self.answers)]

    def wrong_answer(self) -> Outcome | None:
        """The simplest input whose answer is not the table's."""
        batch = self.batch
        pairs = zip(self.answer_fingerprints(), batch.expected, strict=True)
        failing = [index for index, (given, right) in enumerate(pairs) if given != right]
        if not failing:
            return None
        index, total = failing[0], len(batch.calls)
        answer = self.answers[index]
        if isinstance(answer, Raised):
            gave = f"raised {answer!r}"
        elif isinstance(self.seen(answer), Words) and not isinstance(answer, int | float):
            gave = f"returned {self.seen(answer)!r}"
        else:
            gave = f"returned {show(from_plain(plain(answer)))}"
        wanted = f"expected {batch.expected_shown[index]}"
        result = [f"{gave}, {wanted}"] if len(gave + wanted) < 70 else [gave, wanted]
        how_often = f"on {len(failing):,} of {total:,} {batch.noun}. The simplest"
        headline = f"{self.title} is wrong {how_often if total > 1 else 'here'}:"
        advice = NONE_ADVICE if answer is None and not batch.errors else ""
        return wrong(headline, [self.call_text(index), *result], advice)

    def call_text(self, index: int) -> str:
        row = next(islice(self.rows(), index, None))
        shown = {code: show(value) for code, value in enumerate(row, FIRST_ARGUMENT)}
        return self.batch.calls[index].translate(shown)
