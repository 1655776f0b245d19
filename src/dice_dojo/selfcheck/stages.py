"""Check a stage with the core, as far as the student's files allow, and say how far that was."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from ..core.cases import Cases, Driver, seen_values, wrong_answers
from ..core.failures import CheckFailedError, Failure, Finding
from ..core.loaded import LoadedProgram
from ..core.submission import Findings, Submission, run_stage
from ..core.values import Member, Words
from ..feedback import wording
from ..feedback.blocks import as_text
from .fingerprints import digest_of
from .table import NoTableError, StageTable, read_table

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


def example_cases(example: Example, functions: Sequence[str], seconds: float) -> Cases:
    call, relation, expected = example
    members: dict[str, dict[str, Member]] = {}
    for node in ast.walk(ast.parse(f"({call}), ({expected})")):
        match node:
            case ast.Attribute(ast.Name(family), name) if family.istitle() and name.isupper():
                members.setdefault(family, {})[name] = Member(family, name, ())
    wanted = Words(IN_WORDS[relation] + expected)
    return Cases(
        Driver(Path(), "example", functions, EXAMPLE_DRIVER),
        lambda *_: wanted,
        [(call, relation, expected, members)],
        seconds=seconds,
        view=lambda answer: wanted if answer == HOLDS else answer,
        describe=lambda *_: call,
    )


def check_examples(stage: PublicStage, submission: Submission) -> None:
    for example in stage.examples:
        submission.check(example_cases(example, stage.functions, stage.seconds))


def check_answers(table: StageTable, submission: Submission) -> None:
    """Without the right answers, only a crash or a changed argument can be shown with its input."""
    fingerprints = []
    for cases in table.cases:
        answers = submission.answers(cases)
        if wrong_answers(cases, answers):
            submission.check(cases)
        fingerprints += cases.batch.fingerprints.of_all(
            seen_values(cases, answers), cases.batch.grids
        )
    if digest_of(fingerprints) != table.digest:
        detail = (
            f"the examples pass, but at least one of the {len(fingerprints):,} inputs\nthat "
            "grading tries gets a wrong answer. This check cannot tell which.\n"
            "Read the rules again, and try inputs that the examples leave out."
        )
        raise CheckFailedError(Finding(Failure("asserted", detail=detail)))


def tests_of(stage: PublicStage, table: StageTable | None) -> dict[str, Callable[..., None]]:
    tests: dict[str, Callable[..., None]] = {}
    if table and not table.digest:
        for number, cases in enumerate(table.cases):
            tests[f"batch {number}"] = partial(Submission.check, cases=cases)
    if not table or table.digest or table.not_tried:
        tests["examples"] = partial(check_examples, stage)
    if table and table.digest:
        tests["digest"] = partial(check_answers, table)
    return tests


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
        found = run_stage(tests_of(stage, table), loaded, [each.found for each in earlier])
        if not found.passed:
            has_answers = any(each.values for each in table.batches) if table else False
            return self._failed(stage, found, [] if has_answers else earlier)
        if not table:
            text = f"The examples pass. {why_examples}{GRADING_TRIES_MORE}"
            return Outcome("partly checked", text, found)
        count = sum(len(batch.calls) for batch in table.batches)
        if table.not_tried:
            tried = f", and so do {count:,} inputs" if count else ""
            listed = "".join(f"\n    {what}" for what in table.not_tried)
            text = f"The examples pass{tried}. Only grading can check this:{listed}"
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
        if failure.kind == "missing":
            return Outcome("not run", f"{failure.detail} is not defined. {self.if_missing}", found)
        text = as_text(wording.describe(stage.title, failure))
        if failure.kind == "unwritten":
            return Outcome("not written yet", text, found)
        if failure.actual == "None" and failure.kind == "wrong":
            text += f"\n\n{NONE_ADVICE}"
        wrong = (each.found for each in earlier if each.state == "wrong")
        may_gain = any(each.functions.isdisjoint(found.functions) for each in wrong)
        return Outcome("wrong", text, found, may_gain)
