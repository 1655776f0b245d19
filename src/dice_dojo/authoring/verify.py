"""Prove a kata sound. Each check lists what is wrong, and nothing when all is well."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from dice_dojo.authoring.agreement import disagreements
from dice_dojo.authoring.generated import is_current, notebook_path
from dice_dojo.authoring.leaks import leaks
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.export import examples
from dice_dojo.feedback.blocks import as_text
from dice_dojo.feedback.wording import describe
from dice_dojo.judge.cases import Driver
from dice_dojo.judge.failure import CheckFailedError
from dice_dojo.judge.submission import Submission
from dice_dojo.kit.kata import Kata
from dice_dojo.marking import Marker, open_marker
from dice_dojo.sandbox.loaded import LoadedProgram
from dice_dojo.sandbox.program import Piece, Program

EXAMPLES = Driver(Path(examples.__file__), "failing", [])
# A constant can pass a stage only if it is right on the first call, so try that one above all.
FIRST_ANSWER = """
import copy, reference
from reference import *

def constant(function, first):
    def answer(*arguments):
        first[:] = first or [function(*arguments)]
        return copy.deepcopy(first[0])
    return answer
"""


def reference_passes(marker: Marker) -> Iterator[str]:
    result = marker.mark_program(Program.of_reference(marker.kata))
    yield from (f"The reference: {remark}" for remark in result.remarks)
    yield from (f"The reference fails {s.id}. {s.message}" for s in result.stages if not s.passed)
    for test in marker.suites.own_tests:
        if marker.suites.run(test):
            yield f"The suite's own test {test.nodeid} fails."


def examples_hold(marker: Marker) -> Iterator[str]:
    kata = marker.kata
    with closing(LoadedProgram(kata, Program.of_reference(kata), marker.runner)) as loaded:
        for stage in kata.stages:
            call = Submission(loaded).call
            try:
                problems = call(EXAMPLES, list(stage.examples), seconds=stage.example_seconds)
            except CheckFailedError as error:
                problems = [as_text(describe(stage.title, error.finding.failure))]
            except UnreadableError as error:
                problems = [str(error)]
            yield from (f"An example of {stage.id} fails on the reference:\n{p}" for p in problems)


def cheats_fail(marker: Marker) -> Iterator[str]:
    kata = marker.kata
    stubs = (Piece(kata.filename, kata.stub), Piece("extensions.py", kata.extension_stub))
    cheats = {"The stub": Program(stubs)}
    for name, value in {
        "Repeating the first right answer": "constant(reference.{}, [])",
        "Always returning None": "constant(None, [None])",
        "Always returning 0": "constant(None, [0])",
    }.items():
        text = FIRST_ANSWER + "".join(f"{f} = {value.format(f)}\n" for f in kata.functions)
        cheats[name] = Program((Piece("constant", text),), {"reference.py": kata.reference})
    for name, program in cheats.items():
        for stage in kata.stages:
            if marker.mark_program(program, (stage,)).passed:
                yield f"{name} passes {stage.id}. Give that stage inputs with different answers."


def checkpoints_pass_in_order(marker: Marker) -> Iterator[str]:
    kata = marker.kata
    for done, stage in enumerate(kata.core, 1):
        program = Program.of(kata.filename, kata.checkpoint(stage))
        result = marker.mark_program(program, kata.stages[: done + 1], to_first_failure=True)
        passed = sum(each.passed for each in result.stages)
        if passed != done:
            verb = "fails" if passed < done else "also passes"
            path = kata.solutions / "checkpoints" / f"{kata.numbered(stage)}.py"
            yield (
                f"The checkpoint of {stage.id} {verb} {kata.stages[min(passed, done)].id}. "
                f"Write {path} so that it passes up to {stage.id} and no further."
            )


def mistakes_are_named(marker: Marker) -> Iterator[str]:
    kata = marker.kata
    for mistake in kata.mistakes.values():
        stages = tuple(stage for stage in kata.stages if stage.id in mistake.stages)
        result = marker.mark_program(Program.of_mistake(kata, mistake), stages)
        if result.status != "graded":
            yield f"The mistake {mistake.id}: {result.remarks[0]}"
        for stage in result.stages:
            if stage.passed:
                yield f"The mistake {mistake.id} passes {stage.id}. Strengthen that suite."
            elif stage.mistake != mistake.id:
                yield (
                    f"The mistake {mistake.id} is not named in {stage.id}. It must give an answer "
                    f"to every input, and differ from the other mistakes. It got: {stage.gist}"
                )


def generated_files(kata: Kata) -> Iterator[str]:
    if not is_current(kata):
        yield f"{notebook_path(kata)} is out of date. Run this again with --refresh."


RUNNING: dict[str, Callable[[Marker], Iterable[str]]] = {
    "the reference passes every stage": reference_passes,
    "the reference passes every public example": examples_hold,
    "the stub and constant functions fail every stage": cheats_fail,
    "the checkpoints pass in order": checkpoints_pass_in_order,
    "each known mistake is caught and named": mistakes_are_named,
}


def verify(kata: Kata) -> Iterator[tuple[str, list[str]]]:
    """Each check's claim and its problems. The others assume the first, and wait for it."""
    problems = list(disagreements(kata))
    yield "stages, hints, signatures and suites agree", problems
    if problems:
        return
    yield "generated files are current", list(generated_files(kata))
    yield "no export for students holds hidden or reference code", list(leaks(kata))
    with open_marker(kata, kata.stages) as marker:
        for claim, check in RUNNING.items():
            try:
                yield claim, list(check(marker))
            except KitError as error:
                yield claim, [str(error)]
