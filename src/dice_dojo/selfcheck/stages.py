"""Check a stage with the core, as far as the student's files allow, and say how far that was."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from ..core import transcripts
from ..core.cases import Cases, Driver, near, seen_values, wrong_answers
from ..core.failures import CheckFailedError, Failure, Finding
from ..core.loaded import LoadedProgram
from ..core.submission import Findings, Marking, Submission, run_stage
from ..core.values import Member, Words
from ..feedback import wording
from ..feedback.blocks import as_text
from .fingerprints import digest_of
from .table import NoTableError, RecordedCases, StageTable, read_table

State = Literal["right", "partly checked", "not written yet", "wrong", "not run"]
Example = tuple[str, str, str]  # The source of a call, a relation, and that of what is expected.
GRADING_TRIES_MORE = "Grading tries many more inputs, so this stage may still be wrong."
NONE_ADVICE = "A function gives None when it ends without a return. Use return, not print."
IN_WORDS = {
    "==": "",
    "is": "",
    "!=": "anything but ",
    "is not": "anything but ",
    ">": "more than ",
    ">=": "at least ",
    "<": "less than ",
    "<=": "at most ",
    "in": "one of ",
    "not in": "none of ",
    "raises": "a ",
}
HOLDS = "the example holds"
# It runs beside the student's code. `members` has the student's own object for each `Rank.PAIR`.
EXAMPLE_DRIVER = f"""
from types import SimpleNamespace

def example(module, call, relation, expected, members):
    names = dict(vars(module))
    for family, given in members.items():
        if not all(hasattr(names.get(family), name) for name in given):
            names[family] = SimpleNamespace(**given)
    if relation == "raises":
        try:
            return eval(call, names)
        except eval(expected, names):
            return {HOLDS!r}
    answer = names["its_answer"] = eval(call, names)
    return {HOLDS!r} if eval("its_answer " + relation + " (" + expected + ")", names) else answer
"""


@dataclass(frozen=True)
class PublicStage:
    """What students are told of a stage. `seconds` is the time for one example."""

    id: str
    title: str
    functions: list[str]
    examples: list[Example]
    seconds: float
    forbid: Sequence[str] = ()
    require: Sequence[str] = ()
    compare: str = "text"


@dataclass(frozen=True)
class PublicKata:
    name: str
    functions: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    state: State
    text: str
    found: Findings = field(default_factory=Findings)
    may_gain: bool = False  # Whether follow-through, which takes the answers, may still pass it.

    @property
    def passed(self) -> bool:
        return self.state in ("right", "partly checked")


def example_cases(example: Example, stage: PublicStage) -> Cases:
    call, relation, expected = example
    if relation == "session":
        errors = re.findall(r"(?m)^raises (\w+)", expected)
        cases = transcripts.session_cases(
            transcripts.session_lines(expected), stage.functions, errors
        )
        return replace(cases, answers=[transcripts.session_steps(expected)])
    if relation == "run":
        cases = transcripts.run_cases([transcripts.run_arguments(call)], stage.compare)
    elif relation == "prints":
        function = call.partition("(")[0]
        arguments = eval(call, {function: lambda *given: given})
        cases = transcripts.printing_cases(function, [arguments], stage.compare)
    else:
        return comparison_cases(example, stage)
    return replace(cases, answers=[cases.view(expected) if cases.view else expected])


def comparison_cases(example: Example, stage: PublicStage) -> Cases:
    call, relation, expected = example
    members: dict[str, dict[str, Member]] = {}
    for node in ast.walk(ast.parse(f"({call}), ({expected})")):
        match node:
            case ast.Attribute(ast.Name(family), name) if family.istitle() and name.isupper():
                members.setdefault(family, {})[name] = Member(family, name, ())
    wanted = Words(IN_WORDS[relation] + expected)

    def view(answer: object) -> object:
        value = transcripts.value_shown_as(expected)
        is_near = relation == "==" and near(answer, value, transcripts.TOLERANCE)
        return wanted if answer == HOLDS or is_near else answer

    return Cases(
        Driver(Path(), "example", stage.functions, EXAMPLE_DRIVER),
        lambda *_: wanted,
        [(call, relation, expected, members)],
        seconds=stage.seconds,
        view=view,
        describe=lambda *_: call,
    )


def check_examples(stage: PublicStage, submission: Submission) -> None:
    for example in stage.examples:
        submission.check(example_cases(example, stage))


def check_answers(batches: list[RecordedCases], digest: str, submission: Submission) -> None:
    """Without the right answers, only a crash or a changed argument can be shown with its input."""
    fingerprints = []
    for cases in batches:
        answers = submission.answers(cases)
        if wrong_answers(cases, answers):
            submission.check(cases)
        fingerprints += cases.batch.fingerprints.of_all(
            seen_values(cases, answers), cases.batch.grids
        )
    if digest_of(fingerprints) != digest:
        detail = (
            "the examples pass, but at least one input that grading\n"
            "tries gets a wrong answer. This check cannot tell which.\n"
            "Read the rules again, and try inputs that the examples leave out."
        )
        raise CheckFailedError(Finding(Failure("asserted", detail=detail)))


def run_public_stage(
    stage: PublicStage, table: StageTable | None, loaded: LoadedProgram, earlier: list[Findings]
) -> Findings:
    tests: dict[str, Callable[..., None]] = {}
    numbered = {f"batch {n}": cases for n, cases in enumerate(table.cases if table else [])}
    counted = {name: cases.batch.case for name, cases in numbered.items() if cases.batch.case}
    if table and not table.digest:
        tests = {name: partial(Submission.check, cases=cases) for name, cases in numbered.items()}
    if not table or table.digest or table.not_tried:
        tests["examples"] = partial(check_examples, stage)
    if table and table.digest and counted:
        for name, cases in numbered.items():
            tests[name] = partial(check_answers, [cases], cases.batch.digest)
    elif table and table.digest:
        tests["digest"] = partial(check_answers, table.cases, table.digest)
    has_every_input = table is not None and not table.not_tried
    marking = Marking(counted, tuple(stage.forbid), tuple(stage.require), False, has_every_input)
    return run_stage(tests, loaded, earlier, marking)


class Checker:
    """Without `table_file` only examples are tried. `if_missing` says how to add a missing name."""

    def __init__(self, table_file: Path | None, if_missing: str) -> None:
        self.table_file, self.if_missing = table_file, if_missing
        self.tables: dict[str, StageTable] = {}

    def check(
        self, stage: PublicStage, loaded: LoadedProgram, earlier: Sequence[Outcome] = ()
    ) -> Outcome:
        """Raises UnreadableError if the program cannot be loaded."""
        why_examples = ""
        try:
            if self.table_file and not self.tables:
                self.tables = read_table(self.table_file)
        except NoTableError as cause:
            why_examples = f"Only they were tried, because {cause}.\n"
        table = self.tables.get(stage.id)
        found = run_public_stage(stage, table, loaded, [each.found for each in earlier])
        warnings = "".join(f"\n{text}" for text in found.notes.said)
        if not found.passed:
            has_answers = any(each.values for each in table.batches) if table else False
            return self._failed(stage, found, [] if has_answers else earlier)
        if not table:
            text = f"The examples pass. {why_examples}{GRADING_TRIES_MORE}{warnings}"
            return Outcome("partly checked", text, found)
        sizes = [len(batch.calls) for batch in table.batches]
        # A single example beside many inputs is usually one of them.
        count = sum(size for size in sizes if size > 1) or len(sizes)
        if table.not_tried:
            tried = f", and so do {count:,} inputs" if count else ""
            listed = "".join(f"\n    {what}" for what in table.not_tried)
            text = f"The examples pass{tried}. Only grading can check this:{listed}{warnings}"
            return Outcome("partly checked", text, found)
        if found.followed:
            return Outcome("right", wording.followed_through(stage.title, found.followed), found)
        text = f"{stage.title} is right on all {count:,} inputs that grading tries."
        return Outcome("right", text, found)

    def _failed(self, stage: PublicStage, found: Findings, earlier: Sequence[Outcome]) -> Outcome:
        """`earlier` has the stages before it, if follow-through could not be tried."""
        failures = [finding.failure for finding in found.findings.values()]
        failure = found.main_finding.failure
        if failure.kind == "asserted":  # A failing example says more than the digest.
            failure = failures[0]
        if failure.kind == "missing" and not failure.actual:
            return Outcome("not run", f"{failure.detail} is not defined. {self.if_missing}", found)
        text = as_text(wording.describe(stage.title, failure))
        if failure.kind == "unwritten":
            return Outcome("not written yet", text, found)
        if failure.actual == "None" and failure.kind == "wrong":
            text += f"\n\n{NONE_ADVICE}"
        if found.cases_counted:
            text += f"\n\n{wording.on_credit(found.cases_passed, found.cases_counted)}"
        wrong = (each.found for each in earlier if each.state == "wrong")
        may_gain = any(each.functions.isdisjoint(found.functions) for each in wrong)
        return Outcome("wrong", text, found, may_gain)
