"""What the judge found wrong. These are facts: `feedback` makes words of them."""

from dataclasses import dataclass
from typing import Any, Literal

from dice_dojo.judge.cases import Cases
from dice_dojo.sandbox.calls import Answers
from dice_dojo.sandbox.runner import Breach

Outcome = Literal["passed", "failed", "error", "timeout"]
Kind = Literal[
    "wrong",  # A call returned something else than expected.
    "raised",  # A call raised an exception that was not expected.
    "unwritten",  # It raised NotImplementedError.
    "changed",  # It changed an argument, in a stage that forbids that.
    "missing",  # The program lacks a name.
    "stopped",  # A call broke a limit.
    "asserted",  # An `assert` of the suite's own failed.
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

    @property
    def outcome(self) -> Outcome:
        if self.kind in ("wrong", "changed", "asserted") and not self.error_kinds:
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


class CheckFailedError(AssertionError):
    """It ends a suite's test."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.failure)
        self.finding = finding
