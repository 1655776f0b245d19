"""Grade a learner's tests: they must accept the reference and reject the known mistakes."""

from dataclasses import dataclass, replace
from pathlib import Path

from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.own_tests import OwnTests, Suite
from dice_dojo.practice.weak_tests import weak_tests
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.process.runner import ProcessRunner
from dice_dojo.sandbox.program import Program


@dataclass(frozen=True)
class Hunt:
    """No mistake is tried when the tests fail on the reference."""

    on_reference: OwnTests
    caught: list[Mistake]
    escaped: list[Mistake]


def hunt(kata: Kata, stages: tuple[Stage, ...], folder: Path) -> Hunt:
    suite = Suite.read(kata, folder)
    with ProcessRunner(Limits(), [kata.root]) as runner:
        loaded = LoadedProgram(kata, Program.of_reference(kata), runner)
        on_reference = suite.run_on_other(loaded) if suite.tests else OwnTests()
        found = Hunt(replace(on_reference, weak=weak_tests(kata.name, suite)), [], [])
        if on_reference.failures:
            return found
        if not on_reference.count:
            raise DojoError(
                f"{folder} has no tests of yours. Write some in test_{kata.filename}, as functions "
                "whose names start with test_."
            )
        for mistake in mistakes_of(kata, stages):
            loaded.swap(Program.of_mistake(kata, mistake))
            if suite.run_on_other(loaded, quick=True).failures:
                found.caught.append(mistake)
            else:
                found.escaped.append(mistake)
    return found


def mistakes_of(kata: Kata, stages: tuple[Stage, ...]) -> list[Mistake]:
    """Those that first show in these stages, in the stages' order."""
    known = kata.mistakes.values()
    return [mistake for stage in stages for mistake in known if mistake.stages[0] == stage.id]
