"""Run the learner's own tests against a program, under the judge's limits."""

from dataclasses import dataclass, replace
from pathlib import Path

from dice_dojo.errors import UnreadableError
from dice_dojo.judge.cases import Driver
from dice_dojo.judge.failure import CheckFailedError
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import Runner
from dice_dojo.text import decode, printable

DRIVER = Driver(Path(__file__).with_name("own_tests_driver.py"), "run", [])


@dataclass(frozen=True)
class TestRun:
    count: int
    failures: list[str]


def test_files(kata: Kata, folder: Path) -> list[Path]:
    """Not the hand-out's test_examples.py, which is ours, nor another kata's tests."""
    paths = sorted({*folder.glob("test_*.py"), *folder.glob("*_test.py")})
    texts = {path: decode(path.read_bytes()) for path in paths if path.is_file()}
    return [p for p, text in texts.items() if kata.name in text and "example_checker" not in text]


def run_own_tests(kata: Kata, program: Program, folder: Path, runner: Runner) -> TestRun:
    names = [path.name for path in test_files(kata, folder)]
    if not names:
        return TestRun(0, [])
    beside = [path for path in folder.glob("*.py") if path.is_file() and path.name != kata.filename]
    texts = {path.name: decode(path.read_bytes()) for path in beside}
    loaded = LoadedProgram(kata, replace(program, files=texts | program.files), runner)
    seconds = max(stage.example_seconds for stage in kata.stages)
    try:
        count, failures = Submission(loaded).call(DRIVER, names, seconds=seconds)
    except (CheckFailedError, UnreadableError):
        return TestRun(1, [f"{', '.join(names)}: the tests hung or crashed before they finished."])
    finally:
        loaded.close()
    return TestRun(count, [printable(failure) for failure in failures])
