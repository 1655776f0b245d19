"""Judge one stage: the `submission` that its tests are given, partial credit and follow-through.

Follow-through is how a maths teacher carries an error forward. When a stage fails, and an earlier
stage found another function wrong, it is judged once more in a fresh worker. There, each call that
was found wrong gives its right answer. The stage passes if either run is right on every input.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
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
from .rules import HIDES_WHAT_IT_USES, broken_rule, uses_in
from .runner import StoppedError
from .student import pickled
from .values import Raised, Raises, Words, is_plain_data

MOST_STOPS = 5  # With partial credit, a stage's other cases are not tried after so many.


@dataclass
class Notes:
    """What a stage's tests leave behind, apart from their failures."""

    said: list[str] = field(default_factory=list)
    changers: list[str] = field(default_factory=list)  # Functions that changed an argument.
    checked: list[Cases] = field(default_factory=list)  # Apart from any that are secret.
    called: list[Cases] = field(default_factory=list)  # All that were sent to the worker.
    doubts: list[str] = field(default_factory=list)  # For the instructor, whatever the mark.


@dataclass(frozen=True)
class Marking:
    """How a stage is marked, beyond its tests."""

    # For partial credit: the case that each test belongs to. A test that is not here earns nothing.
    cases: Mapping[str, str] = field(default_factory=dict)
    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    shows_secrets: bool = False
    has_every_input: bool = True  # A self-check may have only some.


@dataclass
class Findings:
    """What a stage's tests found."""

    findings: dict[str, Finding] = field(default_factory=dict)  # By the failing test's name.
    notes: Notes = field(default_factory=Notes)
    followed: tuple[str, ...] = ()  # It passed only with these functions corrected.
    cases_passed: int = 0  # These two are for partial credit.
    cases_counted: int = 0

    @property
    def share(self) -> float:
        """Of the stage's points."""
        return self.cases_passed / self.cases_counted if self.cases_counted else float(self.passed)

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def functions(self) -> set[str]:
        """Those that its tests called."""
        return {name for cases in self.notes.called for name in cases.calls.needs}

    @property
    def main_test(self) -> str:
        """The failing test that tells most: a check of many inputs, before a named example."""
        shown = {name: each.failure for name, each in self.findings.items() if not each.secret}
        for name, failure in shown.items():
            if failure.total != 1 or failure.kind == "unwritten":
                return name
        return next(iter(shown or self.findings))

    @property
    def main_finding(self) -> Finding:
        return self.findings[self.main_test]


class Submission:
    """The student's code during one stage. It runs in a worker."""

    def __init__(
        self, loaded: LoadedProgram, notes: Notes | None = None, shows_secrets: bool = False
    ) -> None:
        self._loaded, self._notes, self._shows_secrets = loaded, notes or Notes(), shows_secrets

    def check(self, cases: Cases) -> None:
        """Make every call, and fail the test if any answer is wrong."""
        if self._shows_secrets or not cases.is_secret:
            self._notes.checked.append(cases)
            self._check(cases)
            return
        try:
            self._check(cases)
        except CheckFailedError as error:
            raise CheckFailedError(error.finding.kept_secret()) from None
        finally:
            self._loaded.close()  # The code could keep a secret input, and print it later.

    def _check(self, cases: Cases) -> None:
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
        self._notes.called.append(cases)
        if not loaded.corrections.keys().isdisjoint(cases.calls.needs):
            # No function is marked on answers that it has been given.
            raise CheckFailedError(Finding(Failure("asserted")))
        budget = loaded.runner.limits.budget(cases.seconds)
        try:
            reply = loaded.call(cases.calls, budget, meanwhile=lambda: cases.expected)
        except StoppedError as stop:
            raise CheckFailedError(finding_for_a_stop(loaded, cases, stop)) from None
        if isinstance(reply, Missing):
            failure = Failure(
                "missing", detail=reply.name, actual="a value" if reply.holds_a_value else ""
            )
            raise CheckFailedError(Finding(failure, defined=tuple(reply.defined)))
        return reply


Tests = Mapping[str, Callable[[Submission], None]]  # By name. One fails by CheckFailedError.


def run_stage(
    tests: Tests,
    loaded: LoadedProgram,
    earlier: Iterable[Findings] = (),
    marking: Marking = Marking(),
) -> Findings:
    found = run_tests(tests, loaded, marking)
    if any(each.failure.kind not in ("missing", "unwritten") for each in found.findings.values()):
        loaded.close()  # Whatever a failed stage left behind must not reach what comes next.
        found = followed_through(found, tests, loaded, earlier, marking)
    has_rules, earns = marking.forbid or marking.require, found.passed or found.share
    if has_rules and earns and (failure := rule_failure(found.notes, loaded, marking)):
        return Findings({"code rules": Finding(failure)}, found.notes)
    return found


def run_tests(
    tests: Tests, loaded: LoadedProgram, marking: Marking, stops_early: bool = False
) -> Findings:
    """With partial credit every test is tried, until several have broken a limit."""
    found, untried = Findings(), dict(tests)
    for name, test in tests.items():
        del untried[name]
        if finding := run_test(test, Submission(loaded, found.notes, marking.shows_secrets)):
            found.findings[name] = finding
            if marking.cases:
                failures = [each.failure for each in found.findings.values()]
                if sum(failure.breach is not None for failure in failures) == MOST_STOPS:
                    break
            elif finding.failure.final or stops_early:
                break
    lost = {case for name, case in marking.cases.items() if name in found.findings | untried}
    found.cases_counted = len(set(marking.cases.values()))
    found.cases_passed = found.cases_counted - len(lost)
    return found


def followed_through(
    first: Findings,
    tests: Tests,
    loaded: LoadedProgram,
    earlier: Iterable[Findings],
    marking: Marking,
) -> Findings:
    """Only the first run's failures are reported, since the second has seen earlier answers."""
    corrections = corrections_from(earlier, first.functions)
    if not corrections:
        return first
    with closing(loaded.with_corrections(corrections)) as corrected:
        second = run_tests(tests, corrected, marking, stops_early=True)
    better = replace(first, followed=tuple(corrections), cases_passed=second.cases_passed)
    if second.passed:
        return replace(better, findings={}, notes=replace(first.notes, said=[]))
    return better if second.share > first.share else first


def rule_failure(notes: Notes, loaded: LoadedProgram, marking: Marking) -> Failure | None:
    """Where it cannot be told whether a rule is kept, the stage passes, and `notes` say so."""
    uses = uses_in(loaded, notes.called)
    if uses is None:
        notes.doubts.append("Its code rules were not checked: the code broke a limit meanwhile.")
        return None
    if failure := broken_rule(uses.used, marking.forbid):
        return failure
    hidden = broken_rule(uses.used, HIDES_WHAT_IT_USES)
    if hidden:
        place = f"{hidden.file}, line {hidden.line}"
        notes.doubts.append(f"{place} uses `{hidden.detail}`, which can hide a broken code rule.")
    unseen = tuple(rule for rule in marking.require if rule not in uses.used)
    if table := broken_rule(uses.at_load, marking.forbid + unseen):
        notes.doubts.append(
            f"{table.file}, line {table.line} uses `{table.detail}` as the file loads, perhaps to "
            "build a table that this stage reads. Decide whether its code rule is kept."
        )
    for rule in marking.require:
        may_be_kept = hidden or rule in uses.at_load
        may_be_kept = may_be_kept or (rule in uses.possible and not marking.has_every_input)
        if rule not in uses.used and not may_be_kept:
            return Failure("required", detail=rule)
    risk = None if marking.has_every_input else broken_rule(uses.possible, marking.forbid)
    if risk:
        notes.said.append(
            f"{risk.file}, line {risk.line} uses `{risk.detail}`, which this stage does not allow. "
            "You lose the stage if grading reaches that line."
        )
    return None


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
        finding = finding.secret or finding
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
