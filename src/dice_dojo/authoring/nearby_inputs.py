"""Make inputs that are close to a suite's own, and get the reference's answers to them."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import CheckFailedError, spread
from dice_dojo.core.submission import Submission
from dice_dojo.core.values import Raises

STARTING_INPUTS = 8  # How many of the suite's inputs are varied.
MOST_INPUTS = 300


def nearby_cases(cases: Cases, reference: Submission, source: str) -> Cases:
    """Like `cases`, with other inputs. `source` is the reference's code.

    A session or printed text has none.
    """
    inputs = [] if cases.shown_as else nearby_inputs(cases, constants_in(source))
    answers = {}
    for arguments in inputs:
        with suppress(CheckFailedError):  # The reference is not meant for this input.
            answers[repr(arguments)] = answer_to(arguments, cases, reference)
    return replace(
        cases,
        inputs=[arguments for arguments in inputs if repr(arguments) in answers],
        rule=lambda *arguments: answers[repr(arguments)],
        describe=None,
        answers=None,
    )


def answer_to(arguments: tuple[Any, ...], cases: Cases, reference: Submission) -> Any:
    """An exception counts as an answer only if it comes from a `raise` statement."""
    try:
        answer = reference.call(cases.function, *arguments)
    except CheckFailedError as error:
        failure = error.finding.failure
        if not failure.source.lstrip().startswith("raise "):
            raise
        name = next(name for name in failure.error_kinds if hasattr(builtins, name))
        return Raises(getattr(builtins, name))
    return cases.view(answer) if cases.view else answer


def constants_in(source: str) -> list[Any]:
    """The numbers and short texts in the code. A rule often changes at one of them."""
    values = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    numbers = [value for value in values if type(value) in (int, float)]
    return numbers + [value for value in values if isinstance(value, str) and len(value) < 10]


def nearby_inputs(cases: Cases, constants: list[Any]) -> list[tuple[Any, ...]]:
    """Some of the inputs, each with one argument changed. The shortest come first."""
    found = {}
    for index in spread(list(range(len(cases))), STARTING_INPUTS):
        for arguments in with_one_item_changed(list(cases.inputs[index]), constants):
            found[repr(arguments)] = tuple(arguments)
    return [found[text] for text in sorted(found, key=len)[:MOST_INPUTS]]


def with_one_item_changed(items: list[Any], constants: list[Any]) -> Iterator[list[Any]]:
    for index, item in enumerate(items[:STARTING_INPUTS]):
        for other in variations(item, constants):
            yield [*items[:index], other, *items[index + 1 :]]


def variations(value: Any, constants: list[Any]) -> list[Any]:
    """Other values of the same type."""
    kind = type(value)
    if kind is bool:
        return [not value]
    if kind in (int, float):
        numbers = [value, *(each for each in constants if not isinstance(each, str))]
        return [kind(number + step) for number in numbers for step in (0, -1, 1)]
    if kind is str:
        texts = [each for each in constants if isinstance(each, str)]
        longer = [value + text for text in [value, " ", *texts]]
        return ["", value[:1], value[::-1], value.swapcase(), *texts, *longer]
    if kind in (list, tuple, set):
        items = list(value)
        resized = [[], items[:1], items[1:], items[::-1], items + items[:1]]
        changed = [] if kind is set else list(with_one_item_changed(items, constants))
        return [kind(each) for each in resized + changed]
    if kind is dict:
        changed = list(with_one_item_changed(list(value.values()), constants))
        return [{}, *(dict(zip(value, values, strict=True)) for values in changed)]
    return []
