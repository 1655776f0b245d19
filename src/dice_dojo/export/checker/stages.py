"""Check one stage as far as the student's files allow, and say how far that was."""

from dataclasses import dataclass, field
from pathlib import Path

from dice_dojo.export.checker.attempt import Attempt
from dice_dojo.export.checker.examples import PublicExample, example_failure
from dice_dojo.export.checker.fingerprints import digest_of
from dice_dojo.export.checker.outcomes import Outcome
from dice_dojo.export.checker.running import Names
from dice_dojo.export.checker.table import NoTableError, StageTable, read_table
from dice_dojo.sandbox.inside.student_module import MissingNameError

GRADING_TRIES_MORE = "Grading tries many more inputs, so this stage may still be wrong."


@dataclass(frozen=True)
class PublicStage:
    """What students are told of a stage. `seconds` is the time for one example."""

    id: str
    title: str
    functions: list[str]
    examples: list[tuple[str, str, str]]
    seconds: float


@dataclass
class Checker:
    """Without `table_file` only examples are tried. `if_missing` says how to add a missing name."""

    table_file: Path | None
    if_missing: str
    tables: dict[str, StageTable] = field(default_factory=dict)

    def check(self, stage: PublicStage, names: Names) -> Outcome:
        try:
            for name in stage.functions:
                if name not in names:
                    raise MissingNameError(name)
            return self.check_defined(stage, names)
        except MissingNameError as name:
            return Outcome("not run", f"{name} is not defined. {self.if_missing}")

    def check_defined(self, stage: PublicStage, names: Names) -> Outcome:
        try:
            if self.table_file and not self.tables:
                self.tables = read_table(self.table_file)
        except NoTableError as cause:
            why = f"Only they were tried, because {cause}."
            return by_examples(stage, names, f"The examples pass. {why}\n{GRADING_TRIES_MORE}")
        if stage.id not in self.tables:
            return by_examples(stage, names, f"The examples pass. {GRADING_TRIES_MORE}")
        table = self.tables[stage.id]
        if failure := table_failure(table, stage, names):
            return failure
        count = sum(len(batch.calls) for batch in table.batches)
        if not table.not_tried:
            text = f"{stage.title} is right on all {count:,} inputs that grading tries."
            return Outcome("right", text)
        tried = f"The examples pass, and so do {count:,} inputs." if count else "The examples pass."
        listed = "".join(f"\n    {what}" for what in table.not_tried)
        return by_examples(stage, names, f"{tried} Only grading can check this:{listed}")


def failing_example(stage: PublicStage, names: Names) -> Outcome | None:
    for example in stage.examples:
        if failure := example_failure(PublicExample(*example), stage.title, stage.seconds, names):
            return failure
    return None


def by_examples(stage: PublicStage, names: Names, if_they_pass: str) -> Outcome:
    return failing_example(stage, names) or Outcome("partly checked", if_they_pass)


def table_failure(table: StageTable, stage: PublicStage, names: Names) -> Outcome | None:
    fingerprints = []
    for batch in table.batches:
        attempt = Attempt(batch, stage.title, names)
        if failure := attempt.run():
            return failure
        if table.digest:
            fingerprints += attempt.answer_fingerprints()
        elif failure := attempt.wrong_answer():
            return failure
    if not table.digest or digest_of(fingerprints) == table.digest:
        return None
    text = (
        f"{stage.title} is not right yet. The examples pass, but at least one of the "
        f"{len(fingerprints):,} inputs\nthat grading tries gets a wrong answer. This check cannot "
        "tell which.\nRead the rules again, and try inputs that the examples leave out."
    )
    return failing_example(stage, names) or Outcome("wrong", text)
