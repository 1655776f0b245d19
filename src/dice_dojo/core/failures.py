"""What was found wrong with a program. These are facts: `feedback` makes words of them."""

import builtins
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Literal, TypeVar

from .calls import Answers, RaisedAt, ends_the_calls
from .cases import CHANGED, Cases
from .limits import Breach, Budget, Limits
from .loaded import LoadedProgram
from .runner import StoppedError
from .transcripts import first_wrong_step, transcript
from .values import Raised, Raises, Words, show

SEARCH_SECONDS = 0.2
FINGERPRINTED = 200  # The number of wrong answers, and so many of them, tell two programs apart.

T = TypeVar("T")
Outcome = Literal["passed", "failed", "error", "timeout"]
Kind = Literal[
    "wrong",  # A call returned something else than expected.
    "raised",  # A call raised an exception that was not expected.
    "unwritten",  # It raised NotImplementedError.
    "changed",  # It changed an argument, in a stage that forbids that.
    "missing",  # The program lacks a name.
    "stopped",  # A call broke a limit.
    "asserted",  # An `assert` of the suite's own failed.
    "secret",  # A secret case failed, and nothing more may be said.
    "forbidden",  # It uses something that the stage forbids.
    "required",  # It does not use something that the stage requires.
]


@dataclass(frozen=True)
class Failure:
    """Plain data, which can be stored. Calls and values are as a student would type them."""

    kind: Kind
    call: str = ""  # The simplest call that fails.
    expected: str = ""
    expects_error: bool = False
    actual: str = ""  # The value returned, or the class of the exception.
    error_kinds: tuple[str, ...] = ()  # The exception's class, then the classes above it.
    detail: str = ""  # What the exception or the `assert` said, or the name that is missing.
    file: str = ""  # Where the exception was raised, in the student's code.
    line: int = 0
    source: str = ""  # That line's text.
    printed: str = ""  # During the call.
    steady: bool = True  # The call gives the same when it is made again.
    wrong_count: int | None = None  # None unless every input was tried.
    total: int = 0
    noun: str = "inputs"
    fingerprint: str = ""  # The same for programs with the same wrong answers to the same inputs.
    breach: Breach | None = None
    allowance: float = 0  # The limit that was broken.
    transcript: str = ""  # For a session or printed text: the call, and where it first goes wrong.

    @property
    def outcome(self) -> Outcome:
        if self.kind not in ("missing", "unwritten") and not (self.error_kinds or self.breach):
            return "failed"
        return "timeout" if self.breach in (Breach.HUNG, Breach.SLOW) else "error"

    @property
    def final(self) -> bool:
        """Whether the stage's other tests would only repeat it."""
        if self.kind == "raised":
            return self.wrong_count is None
        return self.kind in ("unwritten", "missing", "stopped")


@dataclass(frozen=True)
class Finding:
    """A failure, with the live values behind it, for whatever looks for its cause."""

    failure: Failure
    cases: Cases | None = None
    index: int | None = None  # The number of the failing call in `cases`, if it is known.
    answers: Answers | None = None
    wrong: dict[int, Any] | None = None  # See `wrong_answers`.
    defined: tuple[str, ...] = ()  # With a missing name: what the program does define.
    secret: "Finding | None" = None  # All that was found of a secret case, for follow-through only.

    def kept_secret(self) -> "Finding":
        """Without the input, or anything that the student's code could have made of it."""
        failure = self.failure
        if failure.kind == "missing":
            return self
        kinds = tuple(kind for kind in failure.error_kinds if hasattr(builtins, kind))
        told = Failure("secret", actual="".join(kinds[:1]), error_kinds=kinds)
        return Finding(
            replace(told, breach=failure.breach, allowance=failure.allowance), secret=self
        )


class CheckFailedError(AssertionError):
    """It ends a suite's test."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.failure)
        self.finding = finding


def finding_for_wrong_answers(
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
    if cases.shown_as:
        failure = with_transcript(failure, loaded, cases, index, answer)
    return Finding(failure, cases, index, answers, wrong)


def with_transcript(
    failure: Failure, loaded: LoadedProgram, cases: Cases, index: int, answer: Any
) -> Failure:
    """In a session an exception is an answer, so its place comes from the driver."""
    failure = replace(failure, transcript=transcript(cases, index, answer), expected="")
    if cases.shown_as == "session" and failure.transcript:
        *_, details = answer[first_wrong_step(answer, cases.expected[index])]
        if details:
            kinds, message, file, line = details
            source = loaded.program.quote(file, line)
            failure = replace(failure, error_kinds=tuple(kinds), actual=kinds[0], detail=message)
            return replace(failure, file=file, line=line, source=source)
    if failure.expects_error:
        return replace(failure, expected=show(cases.expected[index]))
    return failure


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


def spread(numbers: list[T], most: int) -> list[T]:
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


def finding_for_a_stop(loaded: LoadedProgram, cases: Cases, stop: StoppedError) -> Finding:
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
    if stop.breach in (Breach.SLOW, Breach.REPLY) or stop.step >= len(cases):
        return None
    if cases.calls.stride == 1:
        return stop
    group = cases.only(range(len(cases))[stop.step : stop.step + cases.calls.stride])
    try:
        loaded.call(group.calls, Budget(SEARCH_SECONDS, cases.seconds))
    except StoppedError as again:
        if again.breach != Breach.SLOW and again.step < len(group):
            return replace(again, step=stop.step + again.step)
    return None
