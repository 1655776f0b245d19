"""Where no repair is found: a line about which something is true of all the wrong answers."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from dice_dojo.core.cases import Cases
from dice_dojo.core.values import show
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import MOST_VALUES, FailureContext, Place, shown
from dice_dojo.feedback.clues.in_common import never_returned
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
    for (file, test, result), step in list(tests_made(context).items())[:MOST_TESTS]:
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
            return on_test(context, step, test, result)
        break
    return None


def on_test(context: FailureContext, step: int, test: ast.expr, result: bool) -> Clue:
    """The test is blamed only if it reads nothing that another line has worked out."""
    was, wanted = ("true", "false") if result else ("false", "true")
    text = (
        f"In the wrong call, the test on this line is {was}. If it were {wanted}, the answer "
        "would be right."
    )
    place, gist = (context.place(step)[0], test.lineno), "a test goes the wrong way"
    if sources := worked_out(context, step, test):
        text += f" Check the test, and what it uses: {'; '.join(sources[:MOST_VALUES])}."
        return context.clue("likely", place, text, gist, "The call went the wrong way in")
    return context.clue("likely", place, text, gist)


def worked_out(context: FailureContext, step: int, test: ast.expr) -> list[str]:
    """The variables, tables and functions of the student's that a test depends on."""
    found = []
    called = [context.trace.frames[frame].function for frame in context.frames_called_by(step)]
    for name in names_in(test):
        value = context.value(step, name)
        if name in called:
            found.append(f"your function `{name}`")
        elif value and not is_from_the_call(context, step, name):
            found.append(f"`{name}`, which is {shown(value)}")
        elif value and value.size and (table := context.top_level_assignment(name)):
            found.append(f"`{name}` on line {table[1]}")
    return found


def is_from_the_call(context: FailureContext, step: int, name: str) -> bool:
    """No line has set the variable, apart from a loop over an argument."""
    changed = context.last_change(step, name)
    if changed is None:
        return True
    loop, frame = context.statement(changed), context.trace.frames[context.trace.steps[step].frame]
    return isinstance(loop, ast.For) and ast.unparse(loop.iter) in frame.arguments


def tests_made(context: FailureContext) -> dict[tuple[str, ast.expr, bool], int]:
    """Each test with its file and its result, and the last step that made it so. The last comes
    first. The trace does not show the result in `a if test else b`, so that is listed with both."""
    choices = defaultdict(list)
    for file, _, node in context.nodes_that_ran():
        if isinstance(node, ast.IfExp):
            choices[file, node.test.lineno].append(node.test)
    found: dict[tuple[str, ast.expr, bool], int] = {}
    for step in reversed(range(len(context.trace.steps))):
        (file, line), statement = context.place(step), context.statement(step)
        if isinstance(statement, ast.If) and (result := context.test_result(step)) is not None:
            found.setdefault((file, statement.test, result), step)
        for test in choices.get((file, line), []):
            found.setdefault((file, test, True), step)
            found.setdefault((file, test, False), step)
    return found


def answer_out_of_reach(context: FailureContext) -> Iterator[Clue]:
    """One `return` has the right answer, and no call of the stage gives that answer."""
    cases, wrong = context.finding.cases, context.finding.wrong
    outermost = context.frames_called_by(None)
    if not cases or not wrong or len(outermost) != 1 or not never_returned(cases, wrong):
        return
    for step in reversed(context.steps_of[outermost[0]]):
        source, test = context.source(context.place(step)[0]), context.statement(step)
        if not isinstance(test, ast.If) or context.test_result(step) is None:
            continue
        returns = returns_of(source.function_around(test) or test, context.failure.expected)
        if len(returns) == 1 and source.parents[returns[0]] is test:
            answer, result = context.failure.expected, str(context.test_result(step)).lower()
            text = (
                f"In the wrong call, this test is {result}. Line {returns[0].lineno} would return "
                f"{answer}, but in this stage your code never ends there."
            )
            gist, fact = "never reaches a `return`", "The call went the other way in"
            yield context.clue("likely", context.place(step), text, gist, fact)
            return


def returns_of(function: ast.stmt, answer: str) -> list[ast.Return]:
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    return [node for node in returns if node.value and ast.unparse(node.value) == answer]
