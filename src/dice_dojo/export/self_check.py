"""Turn a kata's suites into its self-check file, as `selfcheck/table.py` reads it.

The suites are run against a stand-in for `submission` that only notes what they ask.
"""

import lzma
import pickle
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn

from dice_dojo import files
from dice_dojo.core.cases import Cases, Driver
from dice_dojo.core.limits import Limits
from dice_dojo.core.values import show
from dice_dojo.export.right_answers import RightAnswers, stored_values
from dice_dojo.export.suite_code import NotDataError, driver_source, view_source
from dice_dojo.judge.suites import Suites, Test, collect
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.selfcheck.fingerprints import digest_of
from dice_dojo.selfcheck.table import FIRST_ARGUMENT, TABLE_HEADER, Batch, StageTable

PICKLE_PROTOCOL = 4


@dataclass
class RecordedStage:
    """`not_tried` gives, for each test that is no data, its name in words and the reason."""

    batches: list[Batch] = field(default_factory=list)
    not_tried: dict[str, str] = field(default_factory=dict)


class Recorder:
    """It has the methods of the `submission` fixture. With `fails`, each check fails."""

    def __init__(self, fails: bool = False) -> None:
        self.fails = fails
        self.asked: list[Cases] = []

    def check(self, cases: Cases) -> None:
        self.asked.append(cases)
        if self.fails:
            raise AssertionError

    def expect(self, function: str | Driver, *arguments: Any, gives: Any, **options: Any) -> None:
        self.check(Cases(function, lambda *_: gives, [arguments], **options))

    def call(self, *arguments: Any, **options: Any) -> NoReturn:
        raise NotDataError("it judges an answer with code of its own")

    def say(self, message: str) -> None:
        pass


def cases_asked(suites: Suites, test: Test) -> list[Cases]:
    """The test must pass when they all do, and must not go on to another way when one fails."""
    passing, failing = Recorder(), Recorder(fails=True)
    error = suites.run(test, passing)
    if isinstance(error, NotDataError):
        raise error
    if error or not suites.run(test, failing) or len(failing.asked) != 1:
        raise NotDataError("it does more than check cases")
    return passing.asked


def record_stage(suites: Suites, stage: Stage) -> RecordedStage:
    recorded, counted = RecordedStage(), suites.marking(stage).cases
    for test in suites.tests[stage]:
        try:
            asked = cases_asked(suites, test)
            if any(cases.is_secret for cases in asked):
                recorded.not_tried["secret inputs"] = "they are for grading only"
                continue
            batches = [batch_of(suites.kata, cases) for cases in asked]
            recorded.batches += [replace(each, case=counted.get(test.name, "")) for each in batches]
        except NotDataError as reason:
            in_words = test.originalname.removeprefix("test_").replace("_", " ")
            recorded.not_tried[in_words] = str(reason)
    # The simplest failure among many inputs tells more than a named example does.
    recorded.batches.sort(key=lambda batch: len(batch.calls) == 1)
    return recorded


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
        values=stored_values(cases.expected),
        tolerance=cases.tolerance,
        files=cases.files,
        shown_as=cases.shown_as,
    )


def call_patterns(cases: Cases) -> list[str]:
    """Each call in words, with a mark in place of each argument, so that most are the same.

    `describe` itself is not given to students, as it may use any part of the suite.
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


def stage_table(recorded: RecordedStage, level: str) -> StageTable:
    """For the level `verdict`, one digest takes the place of all the stage's answers."""
    not_tried = list(recorded.not_tried)
    if level == "full":
        batches = [
            replace(batch, expected=[], expected_shown=[], grids=[]) if batch.values else batch
            for batch in recorded.batches
        ]
        return StageTable(batches, "", not_tried)
    digest = digest_of(answer for batch in recorded.batches for answer in batch.expected)
    is_partial = any(batch.case for batch in recorded.batches)
    blank = []
    for batch in recorded.batches:
        own = digest_of(batch.expected) if is_partial else ""
        blank.append(replace(batch, expected=[], expected_shown=[], values=[], digest=own))
    return StageTable(blank, digest, not_tried)


def packed(tables: dict[str, StageTable]) -> bytes:
    data = {
        stage: ([vars(batch) for batch in table.batches], table.digest, table.not_tried)
        for stage, table in tables.items()
    }
    return TABLE_HEADER + lzma.compress(pickle.dumps(data, PICKLE_PROTOCOL))


def write_self_check(kata: Kata, level: str, path: Path) -> list[str]:
    """Returns a line for each test that the file leaves out.

    An earlier file gets no backup: it is nobody's work, and it may tell more than this one.
    """
    if level == "examples":
        path.unlink(missing_ok=True)
        return []
    with ProcessRunner(Limits()) as runner, collect(kata, kata.stages, runner) as suites:
        recorded = {stage.id: record_stage(suites, stage) for stage in kata.stages}
    files.write(path, packed({stage: stage_table(recorded[stage], level) for stage in recorded}))
    return [
        f'{kata.name}, stage {stage}: "{test}", as {reason}.'
        for stage in recorded
        for test, reason in recorded[stage].not_tried.items()
    ]
