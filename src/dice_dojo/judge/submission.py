"""The `submission` fixture: what a suite uses to try the student's code."""

from dataclasses import dataclass, field
from typing import Any

from dice_dojo.judge import findings
from dice_dojo.judge.cases import Cases, Driver
from dice_dojo.judge.compare import wrong_answers
from dice_dojo.judge.expected import Words
from dice_dojo.judge.failure import CheckFailedError, Failure, Finding
from dice_dojo.sandbox.calls import Answers, Calls, Missing
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.runner import StoppedError
from dice_dojo.sandbox.values import Raised


@dataclass
class Notes:
    """What a stage's tests leave behind, apart from their failures."""

    said: list[str] = field(default_factory=list)
    changers: list[str] = field(default_factory=list)  # Functions that changed an argument.
    checked: list[Cases] = field(default_factory=list)


class Submission:
    """The student's code during one stage. It runs in a worker."""

    def __init__(self, loaded: LoadedProgram, notes: Notes | None = None) -> None:
        self._loaded, self._notes = loaded, notes or Notes()

    def check(self, cases: Cases) -> None:
        """Make every call, and fail the test if any answer is wrong."""
        self._notes.checked.append(cases)
        answers, wrong = self._wrong(cases)
        if answers.changed and not cases.untouched:
            self._notes.changers.append(cases.name)
        if wrong:
            raise CheckFailedError(findings.of_wrong_answers(self._loaded, cases, answers, wrong))

    def expect(self, function: str | Driver, *arguments: Any, gives: Any, **options: Any) -> None:
        """Check one named example. The options are those of `Cases`."""
        self.check(Cases(function, lambda *_: gives, [arguments], **options))

    def call(self, function: str | Driver, *arguments: Any, **options: Any) -> Any:
        """Make one call and return its answer. An exception fails the test."""
        cases = Cases(function, lambda *_: Words("an answer"), [arguments], **options)
        answers = self._run(cases, cases.calls)
        [answer] = answers.values
        if isinstance(answer, Raised):
            finding = findings.of_wrong_answers(self._loaded, cases, answers, {0: answer})
            raise CheckFailedError(finding)
        return answer

    def say(self, message: str) -> None:
        """Tell the student something, whether or not the stage passes."""
        self._notes.said.append(message)

    def _wrong(self, cases: Cases) -> tuple[Answers, dict[int, Any]]:
        answers = self._run(cases, cases.calls)
        return answers, wrong_answers(cases, answers)

    def _run(self, cases: Cases, calls: Calls) -> Answers:
        if not len(cases):
            raise ValueError(f"the cases for {cases.name} have no inputs")
        loaded = self._loaded
        budget = loaded.runner.limits.budget(cases.seconds)
        try:
            reply = loaded.call(calls, budget, meanwhile=lambda: cases.expected)
        except StoppedError as stop:
            raise CheckFailedError(findings.of_a_stop(loaded, cases, stop)) from None
        if isinstance(reply, Missing):
            failure = Failure("missing", detail=reply.name)
            raise CheckFailedError(Finding(failure, defined=tuple(reply.defined)))
        return reply
