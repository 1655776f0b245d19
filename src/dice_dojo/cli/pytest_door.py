"""The pytest plugin behind `pytest tests/hidden/KATA [--submission FILE]`."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from dice_dojo.cli.verdict import strip
from dice_dojo.errors import DojoError
from dice_dojo.intake.source import read_program
from dice_dojo.judge.diagnosis import Diagnosis
from dice_dojo.judge.launcher import launcher
from dice_dojo.judge.sitting import Sitting
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.program import Program


@dataclass
class State:
    stack: ExitStack = field(default_factory=ExitStack)
    sittings: dict[Kata, Sitting] = field(default_factory=dict)
    places: dict[pytest.Item, tuple[Kata, Stage]] = field(default_factory=dict)
    unfinished: set[pytest.Item] = field(default_factory=set)


STATE = pytest.StashKey[State]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("dice-dojo")
    group.addoption("--submission", type=Path, help="check this file, not the reference")
    group.addoption("--extensions", action="store_true", help="with --submission: all the stages")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[STATE] = State()
    config.add_cleanup(config.stash[STATE].stack.close)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Find each test's stage. A submission meets only the core, unless more is asked for."""
    state, katas = config.stash[STATE], dict[Path, Kata]()
    for item in items:
        folder = item.path.parent
        if folder.parts[-3:-1] == ("tests", "hidden"):
            kata = katas.setdefault(folder, Kata(folder.parents[2], folder.name))
            try:
                stages = [stage for stage in kata.stages if kata.suite(stage) == item.path]
            except (DojoError, OSError) as error:
                raise pytest.UsageError(str(error)) from None
            if not stages:
                raise pytest.UsageError(f"{item.path} belongs to no stage of kata.toml. Rename it.")
            state.places[item] = kata, stages[0]
    state.unfinished = {i for i in state.places if "submission" in getattr(i, "fixturenames", ())}
    if config.getoption("submission"):
        if len(katas) != 1:
            raise pytest.UsageError("--submission needs one kata: pytest tests/hidden/KATA ...")
        extensions = {item for item, (_, stage) in state.places.items() if stage.extension}
        if not config.getoption("extensions") and len(extensions) < len(items):
            config.hook.pytest_deselected(items=list(extensions))
            items[:] = [item for item in items if item not in extensions]


@pytest.fixture
def submission(request: pytest.FixtureRequest) -> Submission:
    state, path = request.config.stash[STATE], request.config.getoption("submission")
    kata, stage = state.places[request.node]
    if kata not in state.sittings:
        try:
            program = read_program(path, kata) if path else Program.of_reference(kata)
        except DojoError as error:
            pytest.exit(f"Not graded: {error}", returncode=2)
        workers = state.stack.enter_context(closing(launcher(Limits(), [kata.root])))
        state.sittings[kata] = Sitting(program, Diagnosis(kata, workers))
        state.stack.callback(state.sittings[kata].proxy.close)
    return state.sittings[kata].submission(stage)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Show a failure as the judge words it, with no traceback through the suite."""
    state = item.config.stash[STATE]
    if item not in state.unfinished:
        return (yield)
    kata, stage = state.places[item]
    sitting = state.sittings[kata]
    if failure := sitting.settled(stage):
        state.unfinished.remove(item)
        pytest.fail(failure.message, pytrace=False)
    try:
        yield
    except AssertionError as error:
        state.unfinished.remove(item)
        message = sitting.record(stage, item.name, error).message
        raise pytest.fail.Exception(message, pytrace=False) from None
    except DojoError as error:
        pytest.exit(f"Not graded: {error}", returncode=2)
    state.unfinished.remove(item)
    return None


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    """The marks, for the stages whose tests all ran."""
    state = config.stash[STATE]
    unfinished = {state.places[item] for item in state.unfinished}
    for kata, sitting in state.sittings.items():
        tried = (stage for stage in kata.stages if stage.id in sitting.submissions)
        stages = tuple(stage for stage in tried if (kata, stage) not in unfinished)
        result = sitting.result(stages)
        terminalreporter.line(strip(kata, stages, [s.id for s in result.stages if s.passed]))
        for stage in result.stages:
            if stage.mistake:
                terminalreporter.line(f"{stage.id}: {kata.mistakes[stage.mistake].explanation}")
        for remark in result.remarks:
            terminalreporter.line(f"Note: {remark}")
