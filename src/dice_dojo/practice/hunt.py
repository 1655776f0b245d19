"""Grade a learner's tests: they must accept the reference and reject the known mistakes."""

from dataclasses import dataclass
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.kit.mistakes import Mistake
from dice_dojo.practice.own_tests import TestRun, run_own_tests
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.process.runner import ProcessRunner
from dice_dojo.sandbox.program import Program


@dataclass(frozen=True)
class Hunt:
    """No mistake is tried when the tests fail on the reference."""

    on_reference: TestRun
    caught: list[Mistake]
    escaped: list[Mistake]


def hunt(kata: Kata, stages: tuple[Stage, ...], folder: Path) -> Hunt:
    order = [stage.id for stage in stages]
    mistakes = [mistake for mistake in kata.mistakes.values() if mistake.stages[0] in order]
    with ProcessRunner(Limits(), [kata.root]) as runner:
        found = Hunt(run_own_tests(kata, Program.of_reference(kata), folder, runner), [], [])
        if found.on_reference.failures:
            return found
        if not found.on_reference.count:
            raise DojoError(
                f"{folder} has no tests of yours. Write some in test_{kata.filename}, as functions "
                "whose names start with test_."
            )
        for mistake in sorted(mistakes, key=lambda mistake: order.index(mistake.stages[0])):
            run = run_own_tests(kata, Program.of_mistake(kata, mistake), folder, runner)
            (found.caught if run.failures else found.escaped).append(mistake)
    return found
