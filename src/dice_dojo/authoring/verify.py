"""`dojo verify`: run every check on a kata. A check yields what is wrong, if anything."""

from collections.abc import Callable, Iterable, Iterator

from dice_dojo.authoring import consistency, examples, rule_changes
from dice_dojo.authoring.checks import Advice, Report, Trial
from dice_dojo.authoring.consistency import disagreements, has_checkpoints
from dice_dojo.authoring.from_solution import changed_files
from dice_dojo.authoring.generated import is_current, notebook_path
from dice_dojo.authoring.leaks import leaks
from dice_dojo.authoring.mutants import unnoticed_edits
from dice_dojo.authoring.self_check import self_check_agrees
from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.marking import open_marker

EDIT_SECONDS = 10


def generated_files(kata: Kata) -> Iterator[str]:
    stale = list(changed_files(kata)) if kata.inputs_path.is_file() else []
    if not is_current(kata):
        stale.append(notebook_path(kata))
    for path in stale:
        yield f"{path} is out of date. Run this again with --refresh."


CHECKPOINTS = "the checkpoints pass in order"
APPROACHES = "the other approaches pass the core stages"
SET_ORDER = "no answer depends on the order of a set"
MISTAKES = "each known mistake is caught and named"
RUNNING: dict[str, Callable[[Trial], Iterable[str | Advice]]] = {
    "the reference passes every stage": consistency.reference_passes,
    "the public and the worked examples agree with the reference": examples.examples_hold,
    "the stub and constant functions fail every stage": consistency.stub_and_constants_fail,
    SET_ORDER: consistency.set_order_does_not_matter,
    CHECKPOINTS: consistency.checkpoints_pass_in_order,
    APPROACHES: consistency.other_solutions_pass,
    MISTAKES: consistency.mistakes_are_named,
    "nothing is left of an earlier rule": rule_changes.leftovers,
}


def verify(kata: Kata, quick: bool = False) -> Iterator[Report]:
    """The first check must pass before the others run, and all before the two slow ones."""
    first = report("stages, signatures and suites agree", disagreements(kata))
    yield first
    if first.problems:
        return
    yield report("generated files are current", generated_files(kata))
    yield report("no export for students holds hidden or reference code", leaks(kata))
    # A check of optional files is listed only if the kata has them, or if it finds something.
    applies = {
        CHECKPOINTS: has_checkpoints(kata),
        MISTAKES: bool(kata.mistakes),
        APPROACHES: bool(kata.other_solutions),
        SET_ORDER: False,
    }
    with open_marker(kata, kata.stages) as marker:
        trial = Trial(marker)
        sound = True
        for claim, check in RUNNING.items():
            result = report(claim, check(trial))
            sound = sound and not result.problems
            if applies.get(claim, True) or result.problems or result.advice:
                yield result
        if sound and not quick:
            yield report("the self-check and the judge agree", self_check_agrees(marker))
            if kata.functions:
                yield unnoticed_edits(trial, EDIT_SECONDS)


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
