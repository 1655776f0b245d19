"""Which of the slips in the code bear on the failure. Only those become clues."""

from collections.abc import Iterator

from pyflakes import messages

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext
from dice_dojo.feedback.clues.edit_runner import is_right
from dice_dojo.feedback.clues.samples import sample_of
from dice_dojo.feedback.clues.slips import SLIP_FINDERS, Proof, Slip, found_in, misspelt_variables


def proved_slips(context: FailureContext) -> Iterator[Clue]:
    for file, slip in slips_that_ran(context):
        if affects_the_call(context, file, slip):
            yield context.clue("pattern", (file, slip.line), slip.text, slip.gist)


def slips_that_ran(context: FailureContext) -> list[tuple[str, Slip]]:
    """The slips on lines that ran, each with its file."""
    found = [
        (file, slip)
        for file, source, node in context.nodes_that_ran()
        for kind in SLIP_FINDERS
        for slip in kind(source, node)
    ]
    for file, lines in context.trace.lines.items():
        misspelt = misspelt_variables(context.source(file))
        found += [(file, slip) for slip in misspelt if slip.line in lines]
    return [(file, slip) for file, slip in found if slip.fix]


def affects_the_call(context: FailureContext, file: str, slip: Slip) -> bool:
    answers = context.runner.attempt(context.call, file, slip.fix).answers
    if answers is None:
        return False
    if slip.proof is Proof.CHANGES_AN_ANSWER:
        before = context.trace.answers
        if is_right(context.call, answers) or (before and answers.values != before.values):
            return True
        return changes_another_answer(context, file, slip)
    if not is_right(context.call, answers):
        return False
    if slip.proof is Proof.CORRECTS_THE_CALL:
        return True
    sample = sample_of(context.runner, context.finding)
    return (
        sample is not None
        and len(sample.cases) > 1
        and context.runner.passes(sample.cases, file, slip.fix)
    )


def changes_another_answer(context: FailureContext, file: str, slip: Slip) -> bool:
    """One that was wrong."""
    sample = sample_of(context.runner, context.finding)
    if sample is None or not sample.wrong:
        return False
    cases = sample.cases.only(sorted(sample.wrong))
    before = context.runner.attempt(cases).answers
    after = context.runner.attempt(cases, file, slip.fix).answers
    return bool(before and after and before.values != after.values)


def stub_left_below(context: FailureContext) -> Iterator[Clue]:
    """The function that is not written yet replaces one that is."""
    failure = context.failure
    if failure.kind != "unwritten" or not failure.file:
        return
    source = context.source(failure.file)
    statement = source.statement_at(failure.line)
    stub = source.function_around(statement) if statement else None
    for each in found_in(source, messages.RedefinedWhileUnused):
        if stub and each.lineno == stub.lineno:
            text = (
                f"This second `{stub.name}` replaces the one on line {each.message_args[1]}, "
                "which never runs. Keep only one of them."
            )
            yield context.clue(
                "pattern", (failure.file, stub.lineno), text, "defines a function twice"
            )
