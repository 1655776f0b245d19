"""Where no repair is found: a line about which something is true of all the wrong answers."""

import ast
from collections.abc import Iterator
from enum import Enum

from dice_dojo.core.cases import Cases
from dice_dojo.core.values import show
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.candidates import Change
from dice_dojo.feedback.clues.context import FailureContext, Place
from dice_dojo.feedback.clues.samples import sample_of
from dice_dojo.feedback.clues.source import names_in

SAMPLE_SIZE = 64
LEAST_INPUTS = 3
MOST_TESTS = 20
MISSING = "a case is missing"


def missing_case(context: FailureContext) -> Iterator[Clue]:
    """The call needs an enum member that the code never names, though it names others."""
    outermost = context.frames_called_by(None)
    if context.failure.kind != "wrong" or len(outermost) != 1 or not context.trace.answers:
        return
    steps, constants = context.steps_of[outermost[0]], context.trace.answers.constants
    parameters = context.trace.frames[outermost[0]].arguments
    for parameter, member in zip(parameters, context.call.inputs[0], strict=False):
        if is_unnamed(context, member):
            uses = [step for step in steps if parameter in names_in(head_of(context, step))]
            if (step := nearest_test(context, uses, member)) is not None:
                name = show(member, constants)
                text = f"Your code has no test for `{name}`, so add one."
                fact = "Another value has its test in"
                yield context.clue("likely", context.place(step), text, MISSING, fact)
    expected, last = context.call.expected[0], context.statement(steps[-1])
    returned = words_in(last) if isinstance(last, ast.Return) else set()
    if is_unnamed(context, expected) and returned.intersection(type(expected).__members__):
        name = show(expected, constants)
        text = f"No line of your code returns `{name}`. Add a case for it, before this line."
        yield context.clue("likely", context.place(steps[-1]), text, MISSING, "The call ended in")


def nearest_test(context: FailureContext, uses: list[int], member: Enum) -> int | None:
    """The test for the last member before this one, if all uses were tests that came out false."""
    if any(context.test_result(step) is not False for step in uses):
        return None
    tests = {name: step for step in uses for name in words_in(head_of(context, step))}
    names = list(type(member).__members__)
    earlier = [tests[name] for name in names[: names.index(member.name)] if name in tests]
    return earlier[-1] if earlier else None


def head_of(context: FailureContext, step: int) -> ast.AST:
    """The step's statement. Of an `if`, only the test."""
    statement = context.statement(step)
    return statement.test if isinstance(statement, ast.If) else statement or ast.Pass()


def words_in(node: ast.AST) -> set[str]:
    """The names and attributes that it reads."""
    read = [each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Load)]
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in read}


def is_unnamed(context: FailureContext, value: object) -> bool:
    sources = [source for _, source in context.sources()]
    return isinstance(value, Enum) and all(value.name not in words_in(s.tree) for s in sources)


def table_instead(context: FailureContext, repair: Change) -> Iterator[Clue]:
    """An edit to the way a table is read may only make up for a mistake in the table."""
    source, [edit, *others] = context.source(repair.file), repair.edits
    for node in [] if others else source.nodes:
        if not isinstance(node, ast.Subscript) or node.lineno != edit.line:
            continue
        if source.quote(node) not in edit.text:
            place = context.top_level_assignment(source.quote(node.value))
            if place and place not in repair.places:
                text = f"Line {edit.line} reads this table. The mistake may be here or there."
                yield context.clue("likely", place, text, "a table does not fit its use")
                return


def likely_line(context: FailureContext, trusted: set[Place]) -> Iterator[Clue]:
    """`trusted` are the lines of other functions, which pass their stages."""
    if context.failure.kind != "wrong" or not context.trace.answers:
        return
    sample = sample_of(context.runner, context.finding, SAMPLE_SIZE)
    if sample is None or len(sample.wrong) == len(sample.cases):
        return
    # An enum argument chooses a part of the code, and each part may have its own mistake.
    part = members_in(context.call.inputs[0])
    alike = [n for n in sorted(sample.wrong) if members_in(sample.cases.inputs[n]) == part]
    if len(alike) >= LEAST_INPUTS:
        clue = deciding_test(context, sample.cases.only(alike), sample.cases)
        if clue and clue.place not in trusted:
            yield clue


def members_in(arguments: tuple[object, ...]) -> list[Enum]:
    return [each for each in arguments if isinstance(each, Enum)]


def deciding_test(context: FailureContext, failing: Cases, everything: Cases) -> Clue | None:
    """The last test whose other branch corrects the call, if it corrects all that fail.

    An earlier one is not tried then: it would be right only by skipping this one.
    """
    runner = context.runner
    unedited = runner.attempt(everything)
    for file, test, result in tests_made(context)[:MOST_TESTS]:
        if not result and isinstance(context.call.expected[0], bool):
            continue  # Any branch with that answer would do, or one that is missing.
        source = context.source(file)
        texts = [str(result), str(not result), f"not ({source.quote(test)})"]
        same, other, negated = (tuple(source.replacing(test, text, "a test")) for text in texts)
        if not other or not runner.passes(context.call, file, other):
            continue
        fixed = runner.attempt(everything, file, same)
        if fixed.answers == unedited.answers and fixed.lines == unedited.lines:
            continue  # It never goes the other way in this stage: that branch is for another.
        if runner.passes(failing, file, other) or runner.passes(failing, file, negated):
            was, wanted = ("true", "false") if result else ("false", "true")
            text = (
                f"In the wrong call, the test on this line is {was}. If it were {wanted}, the "
                "answer would be right. Check the test, and the values that it uses."
            )
            return context.clue("likely", (file, test.lineno), text, "a test goes the wrong way")
        break
    return None


def tests_made(context: FailureContext) -> list[tuple[str, ast.expr, bool]]:
    """Each test with its file and its result, the last first. The trace does not show the
    result in `a if test else b`, so that is listed with both."""
    found = []
    for step in reversed(range(len(context.trace.steps))):
        file, statement = context.place(step)[0], context.statement(step)
        if isinstance(statement, ast.If) and (result := context.test_result(step)) is not None:
            found.append((file, statement.test, result))
        elif isinstance(value := getattr(statement, "value", None), ast.IfExp):
            found += [(file, value.test, True), (file, value.test, False)]
    return list(dict.fromkeys(found))
