"""Judge one stage: the `submission` that its tests are given, and follow-through.

Follow-through is how a maths teacher carries an error forward. When a stage fails, and an earlier
stage found another function wrong, it is judged once more in a fresh worker. There, each call that
was found wrong gives its right answer. The stage passes if either run is right on every input.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from .calls import Answers, Missing
from .cases import Cases, Driver, wrong_answers
from .failures import (
    CheckFailedError,
    Failure,
    Finding,
    finding_for_a_stop,
    finding_for_wrong_answers,
)
from .loaded import LoadedProgram
from .runner import StoppedError
from .student import pickled
from .values import Raised, Raises, Words, is_plain_data


@dataclass
class Notes:
    """What a stage's tests leave behind, apart from their failures."""

    said: list[str] = field(default_factory=list)
    changers: list[str] = field(default_factory=list)  # Functions that changed an argument.
    checked: list[Cases] = field(default_factory=list)


@dataclass
class Findings:
    """What a stage's tests found."""

    findings: dict[str, Finding] = field(default_factory=dict)  # By the failing test's name.
    notes: Notes = field(default_factory=Notes)
    followed: tuple[str, ...] = ()  # It passed only with these functions corrected.

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def functions(self) -> set[str]:
        """Those that its tests called."""
        return {name for cases in self.notes.checked for name in cases.calls.needs}

    @property
    def main_test(self) -> str:
        """The failing test that tells most: a check of many inputs, before a named example."""
        for name, finding in self.findings.items():
            if finding.failure.total != 1 or finding.failure.kind == "unwritten":
                return name
        return next(iter(self.findings))

    @property
    def main_finding(self) -> Finding:
        return self.findings[self.main_test]


class Submission:
    """The student's code during one stage. It runs in a worker."""

    def __init__(self, loaded: LoadedProgram, notes: Notes | None = None) -> None:
        self._loaded, self._notes = loaded, notes or Notes()

    def check(self, cases: Cases) -> None:
        """Make every call, and fail the test if any answer is wrong."""
        self._notes.checked.append(cases)
        answers = self.answers(cases)
        wrong = wrong_answers(cases, answers)
        if answers.changed and not cases.untouched:
            self._notes.changers.append(cases.name)
        if wrong:
            raise CheckFailedError(finding_for_wrong_answers(self._loaded, cases, answers, wrong))

    def expect(self, function: str | Driver, *arguments: Any, gives: Any, **options: Any) -> None:
        """Check one named example. The options are those of `Cases`."""
        self.check(Cases(function, lambda *_: gives, [arguments], **options))

    def call(self, function: str | Driver, *arguments: Any, **options: Any) -> Any:
        """Make one call and return its answer. An exception fails the test."""
        cases = Cases(function, lambda *_: Words("an answer"), [arguments], **options)
        answers = self.answers(cases)
        [answer] = answers.values
        if isinstance(answer, Raised):
            finding = finding_for_wrong_answers(self._loaded, cases, answers, {0: answer})
            raise CheckFailedError(finding)
        return answer

    def say(self, message: str) -> None:
        """Tell the student something, whether or not the stage passes."""
        self._notes.said.append(message)

    def answers(self, cases: Cases) -> Answers:
        """Make every call. It fails the test if a name is missing, or a limit is broken."""
        if not len(cases):
            raise ValueError(f"the cases for {cases.name} have no inputs")
        loaded = self._loaded
        if not loaded.corrections.keys().isdisjoint(cases.calls.needs):
            # No function is marked on answers that it has been given.
            raise CheckFailedError(Finding(Failure("asserted")))
        budget = loaded.runner.limits.budget(cases.seconds)
        try:
            reply = loaded.call(cases.calls, budget, meanwhile=lambda: cases.expected)
        except StoppedError as stop:
            raise CheckFailedError(finding_for_a_stop(loaded, cases, stop)) from None
        if isinstance(reply, Missing):
            failure = Failure("missing", detail=reply.name)
            raise CheckFailedError(Finding(failure, defined=tuple(reply.defined)))
        return reply


Tests = Mapping[str, Callable[[Submission], None]]  # By name. One fails by CheckFailedError.


def run_stage(tests: Tests, loaded: LoadedProgram, earlier: Iterable[Findings] = ()) -> Findings:
    """Only the first run's failures are reported, since the second has seen earlier answers."""
    first = Findings()
    for name, test in tests.items():
        if finding := run_test(test, Submission(loaded, first.notes)):
            first.findings[name] = finding
            if finding.failure.final:
                break
    if first.passed:
        return first
    if all(each.failure.kind in ("missing", "unwritten") for each in first.findings.values()):
        return first
    loaded.close()  # Whatever a failed stage left behind must not reach what comes next.
    corrections = corrections_from(earlier, first.functions)
    if not corrections:
        return first
    with closing(loaded.with_corrections(corrections)) as corrected:
        if any(run_test(test, Submission(corrected)) for test in tests.values()):
            return first
    return Findings(notes=Notes(checked=first.notes.checked), followed=tuple(corrections))


def run_test(test: Callable[[Submission], None], submission: Submission) -> Finding | None:
    try:
        test(submission)
    except CheckFailedError as error:
        return error.finding
    return None


def corrections_from(earlier: Iterable[Findings], own: set[str]) -> dict[str, bytes]:
    """The wrong calls of each function but the stage's own, as `student.corrected` takes them.

    A suite that compares through a `view`, or with a rule such as "a positive number", does not
    say what the function should return. Its calls cannot be corrected.
    """
    found = defaultdict(list)
    for finding in (each for stage in earlier for each in stage.findings.values()):
        cases = finding.cases
        if cases is None or cases.view or cases.calls.driver or cases.name in own:
            continue
        for index in finding.wrong or ():
            expected = cases.expected[index]
            if isinstance(expected, Raises):
                found[cases.name].append((cases.inputs[index], None, expected.kind.__name__))
            elif is_plain_data(expected):
                found[cases.name].append((cases.inputs[index], expected, ""))
    return {name: pickled(calls) for name, calls in found.items()}
