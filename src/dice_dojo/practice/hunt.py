"""Grade a learner's tests: they must accept the reference and reject the wrong programs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.runner import Runner
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.own_tests import OwnTests, Suite, weak_tests
from dice_dojo.student_tests.wrong_programs import WrongProgram, known_mistakes, wrong_programs
from dice_dojo.text import plural

MUST_PASS = "Your tests must pass on a correct solution first, and one does not."


@dataclass(frozen=True)
class Hunt:
    """No mistake is tried when the tests fail on the reference, or when there are none."""

    stages: tuple[Stage, ...]
    on_reference: OwnTests
    caught: list[WrongProgram]
    escaped: list[WrongProgram]

    @property
    def tally(self) -> str:
        start = "Your tests pass on a correct solution, and"
        if not self.caught and not self.escaped:
            return f"{start} there is no known mistake to try them on."
        tried = [*self.caught, *self.escaped]
        known = plural(len(tried), "known mistake" if tried[0].summary else "wrong program")
        last = self.stages[-1].title
        return f"{start} catch {len(self.caught)} of {known} up to the stage {last}."

    @property
    def advice(self) -> str:
        """About the first mistake that the tests miss."""
        mistake = self.escaped[0]
        title = next(stage.title for stage in self.stages if stage.id == mistake.stage)
        if not mistake.summary:
            return (
                f"One that they miss is in the stage {title}. It is a correct solution with one "
                "line changed. Which kind of input have you not tried?"
            )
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
    mistakes = wrong_programs(kata, stages, runner)
    for number, mistake in enumerate(mistakes, 1):
        if on_mistake:
            on_mistake(number, len(mistakes))
        loaded.swap(mistake.program)
        if suite.run_on_other(loaded, quick=True).failures:
            found.caught.append(mistake)
        else:
            found.escaped.append(mistake)
    return found


def stages_reached(kata: Kata, stages: tuple[Stage, ...], reached: int) -> tuple[Stage, ...]:
    """The stages that have ever passed, and the next. More, if the known mistakes come later."""
    count = reached + 1
    while known_mistakes(kata, stages) and not known_mistakes(kata, stages[:count]):
        count += 1
    return stages[:count]
