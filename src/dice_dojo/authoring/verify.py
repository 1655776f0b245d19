"""Prove a kata sound. Each check lists what is wrong, and nothing when all is well."""

from collections.abc import Callable, Iterable, Iterator

from dice_dojo.authoring import changes, examples, programs
from dice_dojo.authoring.agreement import disagreements
from dice_dojo.authoring.generated import is_current, notebook_path
from dice_dojo.authoring.leaks import leaks
from dice_dojo.authoring.places import Advice, Report
from dice_dojo.authoring.trial import Trial
from dice_dojo.authoring.unnoticed import unnoticed_edits
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.marking import open_marker

EDIT_SECONDS = 10


def generated_files(kata: Kata) -> Iterator[str | Advice]:
    if not is_current(kata):
        yield f"{notebook_path(kata)} is out of date. Run this again with --refresh."


RUNNING: dict[str, Callable[[Trial], Iterable[str | Advice]]] = {
    "the reference passes every stage": programs.reference_passes,
    "the reference passes every public example": examples.public_examples_hold,
    "the worked examples agree with the reference": examples.worked_examples_hold,
    "the stub and constant functions fail every stage": programs.cheats_fail,
    "the checkpoints pass in order": programs.checkpoints_pass_in_order,
    "each known mistake is caught and named": programs.mistakes_are_named,
    "nothing is left of an earlier rule": changes.leftovers,
}


def verify(kata: Kata, edit_seconds: float = EDIT_SECONDS) -> Iterator[Report]:
    """The first check must pass before the others run, and those before the last."""
    first = report("stages, signatures and suites agree", disagreements(kata))
    yield first
    if first.problems:
        return
    yield report("generated files are current", generated_files(kata))
    yield report("no export for students holds hidden or reference code", leaks(kata))
    with open_marker(kata, kata.stages) as marker:
        trial = Trial(marker)
        sound = True
        for claim, check in RUNNING.items():
            result = report(claim, check(trial))
            sound = sound and not result.problems
            yield result
        if sound and edit_seconds:
            yield unnoticed_edits(trial, edit_seconds)


def report(claim: str, findings: Iterable[str | Advice]) -> Report:
    result = Report(claim)
    try:
        for finding in findings:
            if isinstance(finding, Advice):
                result.advice.append(finding.text)
            elif finding not in result.problems:
                result.problems.append(finding)
    except (KitError, UnreadableError) as error:
        result.problems.append(str(error))
    return result
