"""Gather the facts of a failure, making a call again where that tells more."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from dice_dojo.judge.cases import Cases
from dice_dojo.judge.compare import CHANGED
from dice_dojo.judge.expected import Raises, Words, show
from dice_dojo.judge.failure import Failure, Finding, Kind
from dice_dojo.sandbox.calls import Answers, RaisedAt, ends_the_calls
from dice_dojo.sandbox.limits import Budget, Limits
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.runner import Breach, StoppedError
from dice_dojo.sandbox.values import Raised

SEARCH_SECONDS = 0.2
FINGERPRINTED = 200  # The number of wrong answers, and so many of them, tell two programs apart.


def of_wrong_answers(
    loaded: LoadedProgram, cases: Cases, answers: Answers, wrong: dict[int, Any]
) -> Finding:
    index, seen = next(iter(wrong.items()))
    answer, expected, last = answers.values[index], cases.expected[index], answers.values[-1]
    ended_early = isinstance(last, Raised) and ends_the_calls(last)
    alone = made_alone(loaded, cases, index, answers)
    steady = alone is not None and repr(alone.values[0]) == repr(answer)
    error = alone.first_error if alone and steady else RaisedAt()
    in_words = isinstance(seen, Words) and not isinstance(answer, int | float)
    failure = Failure(
        kind_of(answer, seen),
        call=cases.call_text(index, loaded.constants),
        expected=show(expected),
        expects_error=isinstance(expected, Raises),
        actual=show(seen if in_words else answer),
        error_kinds=answer.kinds if isinstance(answer, Raised) else (),
        detail=error.message,
        file=error.file,
        line=error.line,
        source=loaded.program.quote(error.file, error.line),
        printed=alone.printed if alone else "",
        steady=steady,
        wrong_count=None if ended_early else len(wrong),
        total=len(cases),
        noun=cases.noun,
        fingerprint=fingerprint(cases, wrong),
    )
    return Finding(failure, cases, index, answers, wrong)


def kind_of(answer: Any, seen: Any) -> Kind:
    if isinstance(answer, Raised) and "NotImplementedError" in answer.kinds:
        return "unwritten"
    if seen is CHANGED:
        return "changed"
    return "raised" if isinstance(answer, Raised) else "wrong"


def fingerprint(cases: Cases, wrong: dict[int, Any]) -> str:
    facts = [cases.name, len(cases), len(wrong), sum(wrong)]
    sample = [(n, show(wrong[n])) for n in spread(list(wrong), FINGERPRINTED)]
    return sha256(ascii([facts, sample]).encode()).hexdigest()[:16]


def spread(numbers: list[int], most: int) -> list[int]:
    """At most so many of the numbers, evenly spaced and starting with the first."""
    step = (len(numbers) + most - 1) // most
    return numbers[::step]


def made_alone(loaded: LoadedProgram, cases: Cases, index: int, answers: Answers) -> Answers | None:
    """One call made by itself, for what it prints and where it raises."""
    was_last = index == len(answers.values) - 1 and cases.calls.stride == 1
    if was_last and not any(isinstance(answer, Raised) for answer in answers.values[:index]):
        return replace(answers, values=answers.values[index:])
    try:
        again = loaded.call(cases.only([index]).calls, loaded.runner.limits.budget(cases.seconds))
    except StoppedError:
        return None
    return again if isinstance(again, Answers) else None


def of_a_stop(loaded: LoadedProgram, cases: Cases, stop: StoppedError) -> Finding:
    limit = allowance(stop.breach, loaded.runner.limits, cases.seconds)
    failure = Failure("stopped", breach=stop.breach, allowance=limit)
    if not (culprit := stopping_call(loaded, cases, stop)):
        return Finding(failure, cases)
    call = cases.call_text(culprit.step, loaded.constants)
    return Finding(replace(failure, call=call, printed=culprit.printed), cases, culprit.step)


def allowance(breach: Breach, limits: Limits, pace: float) -> float:
    budget = limits.budget(pace)
    return {
        Breach.HUNG: budget.stall,
        Breach.SLOW: budget.pace,
        Breach.MEMORY: limits.memory_mb,
        Breach.FILES: limits.files_mb,
        Breach.PROCESSES: limits.processes,
    }.get(breach, 0)


def stopping_call(loaded: LoadedProgram, cases: Cases, stop: StoppedError) -> StoppedError | None:
    """The one call that stopped the worker, if there is one. The verdict is already given, so a
    group of calls is searched under a short limit."""
    if stop.breach in (Breach.SLOW, Breach.REPLY):
        return None
    if cases.calls.stride == 1:
        return stop
    group = cases.only(range(stop.step, min(stop.step + cases.calls.stride, len(cases))))
    try:
        loaded.call(group.calls, Budget(SEARCH_SECONDS, cases.seconds))
    except StoppedError as again:
        if again.breach != Breach.SLOW:
            return replace(again, step=stop.step + again.step)
    return None
