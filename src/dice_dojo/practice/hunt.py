"""Grade a learner's tests: they must accept the reference and reject the known mistakes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.runner import Runner
from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.own_tests import OwnTests, Suite, weak_tests
from dice_dojo.text import plural

MUST_PASS = "Your tests must pass on a correct solution first, and one does not."


@dataclass(frozen=True)
class Hunt:
    """No mistake is tried when the tests fail on the reference, or when there are none."""

    stages: tuple[Stage, ...]
    on_reference: OwnTests
    caught: list[Mistake]
    escaped: list[Mistake]

    @property
    def tally(self) -> str:
        start = "Your tests pass on a correct solution, and"
        if not self.caught and not self.escaped:
            return f"{start} there is no known mistake to try them on."
        known = plural(len(self.caught) + len(self.escaped), "known mistake")
        last = self.stages[-1].title
        return f"{start} catch {len(self.caught)} of {known} up to the stage {last}."

    @property
    def advice(self) -> str:
        """About the first mistake that the tests miss."""
        mistake = self.escaped[0]
        title = next(stage.title for stage in self.stages if stage.id == mistake.stages[0])
        return (
            f"One that they miss is in the stage {title}. Some people {mistake.summary}. "
            "Which input would show that?"
        )


def hunt(
    kata: Kata,
    stages: tuple[Stage, ...],
    suite: Suite,
    runner: Runner,
    on_mistake: Callable[[int, int], None] | None = None,
) -> Hunt:
    """`on_mistake` is told the number of each mistake, and how many there are."""
    loaded = LoadedProgram(kata, kata.reference_program, runner)
    on_reference = suite.run_on_other(loaded) if suite.tests else OwnTests()
    found = Hunt(stages, replace(on_reference, weak=weak_tests(kata.name, suite)), [], [])
    if on_reference.failures or not on_reference.count:
        return found
    mistakes = mistakes_of(kata, stages)
    for number, mistake in enumerate(mistakes, 1):
        if on_mistake:
            on_mistake(number, len(mistakes))
        loaded.swap(kata.mistake_program(mistake))
        if suite.run_on_other(loaded, quick=True).failures:
            found.caught.append(mistake)
        else:
            found.escaped.append(mistake)
    return found


def mistakes_of(kata: Kata, stages: tuple[Stage, ...]) -> list[Mistake]:
    """Those that first show in these stages, in the stages' order."""
    known = kata.mistakes.values()
    return [mistake for stage in stages for mistake in known if mistake.stages[0] == stage.id]


def stages_reached(kata: Kata, stages: tuple[Stage, ...], reached: int) -> tuple[Stage, ...]:
    """The stages that have ever passed, and the next. More, if those have no known mistake."""
    count = reached + 1
    while count < len(stages) and not mistakes_of(kata, stages[:count]):
        count += 1
    return stages[:count]
