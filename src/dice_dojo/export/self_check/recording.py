"""Run a kata's suites against a stand-in for `submission` that only notes what they ask."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

from dice_dojo.export.checker.table import Batch
from dice_dojo.export.self_check.batches import batch_of
from dice_dojo.export.self_check.code import NotDataError
from dice_dojo.judge.suites import Suites, Test
from dice_dojo.kit.manifest import Stage
from dice_dojo.suite import Cases, Driver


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
    recorded = RecordedStage()
    for test in suites.tests[stage]:
        try:
            recorded.batches += [batch_of(suites.kata, c) for c in cases_asked(suites, test)]
        except NotDataError as reason:
            in_words = test.originalname.removeprefix("test_").replace("_", " ")
            recorded.not_tried[in_words] = str(reason)
    # The simplest failure among many inputs tells more than a named example does.
    recorded.batches.sort(key=lambda batch: len(batch.calls) == 1)
    return recorded
