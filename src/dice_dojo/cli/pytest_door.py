"""The pytest plugin behind `pytest tests/hidden/KATA [--submission FILE]`.

The user's pytest does not run a test that takes `submission`. The marker marks its stage, as for
every entry point, and the test reports the result. So no pytest option or mark changes a verdict.

Do not rename this module: users' kits have its name in their pytest.ini.
"""

import multiprocessing
from collections.abc import Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pytest

from dice_dojo.cli.verdict import progress_line
from dice_dojo.errors import DojoError
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.intake.answer import answer_in_file
from dice_dojo.judge.suites import takes_submission
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker

RESULTS = pytest.StashKey[dict[Kata, Result]]()


class MarkedTest(pytest.Item):
    """It replaces a test of a stage. Its parent is the folder, so it inherits no marks."""

    def __init__(self, *, kata: Kata, stage: Stage, test: pytest.Item, **options: Any) -> None:
        super().__init__(name=test.name, nodeid=test.nodeid, **options)
        self.kata, self.stage, self.test = kata, stage, test

    def runtest(self) -> None:
        results = self.config.stash[RESULTS]
        if self.kata not in results:
            results[self.kata] = mark_submission(self.session, self.kata)
        [stage] = [each for each in results[self.kata].stages if each.id == self.stage.id]
        if self._fails(stage):
            pytest.fail(stage.message, pytrace=False)

    def _fails(self, stage: StageResult) -> bool:
        """All tests fail if the stage was stopped early, or if no failing test was selected."""
        if stage.failure is None:
            return False
        tests = marked_tests(self.session.items)
        chosen = {item.name for item in tests if item.stage == self.stage}
        all_fail = stage.failure.final or chosen.isdisjoint(stage.failed_tests)
        return all_fail or self.name in stage.failed_tests

    def reportinfo(self) -> tuple[Any, int | None, str]:
        return self.test.reportinfo()


def marked_tests(items: Iterable[pytest.Item]) -> list[MarkedTest]:
    return [item for item in items if isinstance(item, MarkedTest)]


def mark_submission(session: pytest.Session, kata: Kata) -> Result:
    chosen = {item.stage for item in marked_tests(session.items) if item.kata == kata}
    stages = tuple(stage for stage in kata.stages if stage in chosen)
    path = session.config.getoption("submission") or kata.solutions / kata.filename
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONHASHSEED", "0")  # As in a worker. That takes a new process.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as judge:
                result = judge.submit(mark_file, Kata(kata.root, kata.name), stages, path).result()
    except DojoError as error:
        pytest.exit(f"Not graded: {error}", returncode=2)
    if result.status != "graded":
        pytest.exit(f"Not graded: {result.remarks[0]}", returncode=2)
    return result


def mark_file(kata: Kata, stages: tuple[Stage, ...], path: Path) -> Result:
    answer = answer_in_file(path, kata)
    with open_marker(kata, stages) as marker:
        return marker.mark(answer)


def stage_of(path: Path) -> tuple[Kata, Stage] | None:
    """The kata and stage of a hidden suite. Any other file has none."""
    folder = path.parent
    if (folder.parent.parent.name, folder.parent.name) != ("tests", "hidden"):
        return None
    kata = Kata(folder.parents[2], folder.name)
    try:
        stages = [stage for stage in kata.stages if kata.suite(stage) == path]
    except (DojoError, OSError) as error:
        raise pytest.UsageError(str(error)) from None
    if not stages:
        raise pytest.UsageError(f"{path} belongs to no stage of kata.toml. Rename it.")
    return kata, stages[0]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("dice-dojo")
    group.addoption("--submission", type=Path, help="check this file, not the reference")
    group.addoption("--extensions", action="store_true", help="with --submission: all the stages")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[RESULTS] = {}


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """A suite that skips its whole file gives no mark, as in `dojo check`."""
    report = yield
    if report.skipped and isinstance(collector, pytest.Module) and stage_of(collector.path):
        report.outcome = "failed"
        report.longrepr = f"Not graded: {collector.path} skips itself. Correct that file."
    return report


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Put in the MarkedTests. A submission is tested on extensions only if that is asked for."""
    places = {path: place for path in {item.path for item in items} if (place := stage_of(path))}
    if config.getoption("submission"):
        if len({kata for kata, _ in places.values()}) != 1:
            raise pytest.UsageError("--submission needs one kata: pytest tests/hidden/KATA ...")
        extensions = {path for path, (_, stage) in places.items() if stage.extension}
        core = [item for item in items if item.path not in extensions]
        if core and not config.getoption("extensions"):
            config.hook.pytest_deselected(items=[i for i in items if i.path in extensions])
            items[:] = core
    for number, item in enumerate(items):
        if item.path in places and takes_submission(item):
            kata, stage = places[item.path]
            folder = item.getparent(pytest.Dir)
            assert folder
            items[number] = MarkedTest.from_parent(folder, kata=kata, stage=stage, test=item)


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    for kata, result in config.stash[RESULTS].items():
        stages = tuple(kata.stage(stage.id) for stage in result.stages)
        passed = [stage.id for stage in result.stages if stage.passed]
        terminalreporter.line(progress_line(kata, stages, passed))
        for stage in result.stages:
            if stage.mistake:
                terminalreporter.line(f"{stage.id}: {kata.mistakes[stage.mistake].explanation}")
        for remark in result.remarks:
            terminalreporter.line(f"Note: {remark}")
