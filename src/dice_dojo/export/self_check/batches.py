"""Turn one `Cases` into a batch of the self-check."""

from typing import Any

from dice_dojo.export.checker.table import FIRST_ARGUMENT, Batch
from dice_dojo.export.self_check.code import NotDataError, driver_source, view_source
from dice_dojo.export.self_check.expected import RightAnswers
from dice_dojo.judge.expected import show
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.limits import Limits
from dice_dojo.suite import Cases, Driver


def batch_of(kata: Kata, cases: Cases) -> Batch:
    """It holds the right answers. Raises NotDataError when students cannot be given it."""
    if cases.view is cases.rule:
        raise NotDataError("its view is its rule")
    driver = None
    if isinstance(cases.function, Driver):
        driver = driver_source(kata, cases.function), cases.name
    view = view_source(cases.view) if cases.view else ""
    right = RightAnswers(cases.expected, cases.tolerance)
    budget = Limits().budget(cases.seconds)
    return Batch(
        needs=list(cases.calls.needs),
        driver=driver,
        view=view,
        columns=[(column.values, column.copying) for column in cases.calls.columns],
        calls=pooled(call_patterns(cases)),
        noun=cases.noun,
        stall=budget.stall,
        pace=budget.pace,
        untouched=cases.untouched,
        members=right.writer.members,
        errors=right.writer.errors,
        grids=right.grids,
        expected=pooled(right.fingerprints),
        expected_shown=pooled(right.shown),
    )


def call_patterns(cases: Cases) -> list[str]:
    """Each call in words, with a mark in place of each argument, so that most are the same.

    `describe` itself does not go along, as it may use any part of the suite.
    """
    marks = [chr(FIRST_ARGUMENT + number) for number in range(len(cases.inputs[0]))]
    if cases.describe is None:
        pattern = f"{cases.name}({', '.join(marks)})"
        return [pattern] * len(cases)
    patterns = []
    shown: dict[int, str] = {}  # By identity, as many calls share an argument.
    for arguments in cases.inputs:
        text = cases.describe(*arguments)
        for mark, argument in zip(marks, arguments, strict=True):
            if is_written_out(argument):
                if id(argument) not in shown:
                    shown[id(argument)] = show(argument)
                text = text.replace(shown[id(argument)], mark)
        patterns.append(text)
    return patterns


def is_written_out(argument: Any) -> bool:
    """A number or a word is short, and its text may turn up by chance."""
    return isinstance(argument, list | tuple | dict)


def pooled(texts: list[str]) -> list[str]:
    """Pickle writes an object once, but an equal one again."""
    pool: dict[str, str] = {}
    return [pool.setdefault(text, text) for text in texts]
