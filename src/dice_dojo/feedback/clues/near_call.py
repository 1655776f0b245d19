"""A call that is almost the failing one, and that the student's code gets right."""

import ast
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from typing import Any

from dice_dojo.core.cases import Cases
from dice_dojo.core.values import show
from dice_dojo.feedback.blocks import Block, code, prose
from dice_dojo.feedback.clues.context import FailureContext
from dice_dojo.feedback.clues.edit_runner import is_right


def near_call(context: FailureContext) -> tuple[Block, ...]:
    cases, wrong, index = context.finding.cases, context.finding.wrong, context.finding.index
    if cases is None or wrong is None or index is None or context.failure.wrong_count is None:
        return ()
    number = next((each for each in neighbours(cases, index) if each not in wrong), None)
    if number is None or context.failure.kind == "changed":
        return ()
    call = cases.only([number])
    passing = replace(context, call=call, trace=context.runner.trace(call))
    answers = passing.trace.answers
    if answers is None or not is_right(call, answers):
        return ()
    text = cases.call_text(number, answers.constants)
    blocks = [
        prose("Your code is right for this call, which is almost the same:"),
        code(text, f"returned {show(answers.values[0])}", role="call"),
    ]
    if difference := where_they_part(context, passing):
        blocks.append(prose(difference))
    return tuple(blocks)


@lru_cache(maxsize=256)
def neighbours(cases: Cases, index: int) -> list[int]:
    """The inputs that are near this one. Those with the same right answer come first, and among
    them the same values in another order."""
    failing, expected = tuple(cases.inputs[index]), repr(cases.expected[index])
    found = []
    for number, other in enumerate(cases.inputs):
        if distance := distance_between(failing, tuple(other)):
            is_alike = distance == 1 or repr(cases.expected[number]) == expected
            found.append((not is_alike, distance, number))
    return [number for *_, number in sorted(found)]


def distance_between(one: tuple[Any, ...], other: tuple[Any, ...]) -> int | None:
    """1 for another order, 2 for an item dropped and 3 for one changed. None for any more."""
    if len(one) != len(other) or one == other:
        return None
    if one == other[::-1]:
        return 1
    differing = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    old, new = differing[0]
    if len(differing) > 1 or type(old) is not type(new) or isinstance(old, Enum):
        return None
    if not isinstance(old, list | tuple | str):
        return 3 if type(old) is int and abs(old - new) == 1 else None
    return distance_of_lists(list(old), list(new))


def distance_of_lists(old: list[Any], new: list[Any]) -> int | None:
    if len(new) == len(old) - 1:
        return 2 if any(old[:n] + old[n + 1 :] == new for n in range(len(old))) else None
    if len(new) != len(old):
        return None
    changed = [n for n in range(len(old)) if old[n] != new[n]]
    if len(changed) == 2 and [old[n] for n in changed] == [new[n] for n in reversed(changed)]:
        return 1
    return 3 if len(changed) == 1 else None


def where_they_part(failing: FailureContext, passing: FailureContext) -> str:
    """The first `if` that went the other way. It need not be at fault, so this is only a fact."""
    if not failing.trace.steps or not passing.trace.steps:
        return ""
    for one, other in zip(failing.steps_of[0], passing.steps_of[0], strict=False):
        if failing.place(one) != passing.place(other):
            break
        wrong, right = failing.test_result(one), passing.test_result(other)
        if isinstance(failing.statement(one), ast.If) and {wrong, right} == {True, False}:
            return (
                f"The test on line {failing.place(one)[1]} is {str(right).lower()} for this call, "
                f"but {str(wrong).lower()} for the wrong one. Up to there, the two run alike."
            )
    return ""
