"""Faults that the trace shows directly: a wrong type, a changed argument, a value kept too long."""

import ast
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from operator import ne
from typing import Any

from dice_dojo.core.values import Opaque
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext, Place, shown
from dice_dojo.feedback.clues.edit_runner import is_right
from dice_dojo.feedback.clues.source import called_name, names_in

FUNCTIONS = ("function", "method", "builtin_function_or_method")


def wrong_kind(context: FailureContext) -> Iterator[Clue]:
    answers, outermost = context.trace.answers, context.frames_called_by(None)
    if context.failure.kind != "wrong" or not answers or not outermost:
        return
    if context.call.calls.driver or context.call.view:
        return  # The suite sees something else than is returned.
    returned = context.trace.frames[outermost[-1]].returned
    words = on_kind(answers.values[0], context.call.expected[0])
    if returned and returned.type in FUNCTIONS:
        text = "This gives the function itself. Calling it takes round brackets."
        words = text, "names a function without calling it"
    if words:
        step = context.steps_of[outermost[-1]][-1]
        statement = context.statement(step)
        if isinstance(statement, ast.Return) and isinstance(statement.value, ast.Name):
            changed = context.last_change(step, statement.value.id)
            if changed is not None and isinstance(context.statement(changed), ast.Assign):
                step = changed
        yield context.clue("pattern", context.place(step), *words)


def on_kind(answer: Any, expected: Any) -> tuple[str, str] | None:
    """A clue's text and gist."""
    if isinstance(answer, str) and not isinstance(expected, str):
        is_its_name = isinstance(expected, Enum) and answer.upper().endswith(expected.name)
        if answer == str(expected) or is_its_name:
            text = "That is text. Give the value itself, without quotation marks or `str()`."
            return text, "returns text"
    if isinstance(answer, Opaque):
        text = "What this gives is not a plain value, such as a number or a list."
        return text, "returns what is not a plain value"
    if {type(answer), type(expected)} == {list, tuple} and list(answer) == list(expected):
        kinds = f"a {type(answer).__name__}, and the answer must be a {type(expected).__name__}"
        return f"The items are right, but this gives {kinds}.", "mixes up lists and tuples"
    return None


def changed_argument(context: FailureContext) -> Iterator[Clue]:
    """Only a change that an assignment to the name cannot explain reaches the caller."""
    outermost = context.frames_called_by(None)
    if context.failure.kind != "changed" or not outermost:
        return
    names = set(context.trace.frames[outermost[0]].arguments)
    for step in context.steps_of[outermost[0]]:
        statement = context.statement(step)
        if isinstance(statement, ast.Assign):
            names -= {target.id for target in statement.targets if isinstance(target, ast.Name)}
        for name, value in context.trace.steps[step].changes.items():
            if name in names and value.size is not None:
                text = f"This changes `{name}`, which belongs to the caller. Work on a copy."
                yield context.clue("pattern", context.place(step), text, "changes its argument")
                return


LOOKED_AT = 8_000


def never_used(context: FailureContext) -> Iterator[Clue]:
    outermost = context.frames_called_by(None)
    if context.failure.kind != "wrong" or context.call.calls.driver or len(outermost) != 1:
        return
    first = context.steps_of[outermost[0]][0]
    (file, _), statement = context.place(first), context.statement(first)
    function = context.source(file).function_around(statement) if statement else None
    if function is None or function.name != context.call.name or function.decorator_list:
        return
    used = names_in(function)
    parameters = [each.arg for each in function.args.args]
    if function.args.posonlyargs or not any(name in used for name in parameters):
        return  # It is not written yet.
    for position, name in enumerate(parameters[: len(context.call.inputs[0])]):
        if name not in used and matters(context, position):
            text = f"The right answer depends on `{name}`, but `{function.name}` never uses it."
            yield context.clue("pattern", (file, function.lineno), text, "never uses a parameter")


def matters(context: FailureContext, position: int) -> bool:
    """Whether an input that differs from the failing one only there has another right answer."""
    cases, failing = context.finding.cases, context.call.inputs[0]
    if cases is None:
        return False
    for other, expected in islice(zip(cases.inputs, cases.expected, strict=True), LOOKED_AT):
        differences = [n for n, pair in enumerate(zip(other, failing, strict=False)) if ne(*pair)]
        if differences == [position] and repr(expected) != repr(context.call.expected[0]):
            return True
    return False


ADDING_METHODS = {".append", ".extend", ".add"}


def kept_between_calls(alone: FailureContext, later: FailureContext) -> Iterator[Clue]:
    """The same call, made in a fresh worker and made after others."""
    first, second = alone.trace.answers, later.trace.answers
    if not first or not second or repr(first.values) == repr(second.values):
        return
    read = names_read(later)
    for name, value in later.trace.state.items():
        owner, _, own_name = name.rpartition(".")
        if alone.trace.state.get(name) == value or own_name not in read:
            continue
        if place := default_of(later, owner, own_name):
            why = "A default value is made only once"
        elif place := later.top_level_assignment(own_name):
            why = "This line runs only once"
        else:
            continue
        text = f"{why}, so `{own_name}` keeps what earlier calls left in it."
        if alone.failure.call and is_right(alone.call, first):
            text += " Tried by itself, the call above is right."
        yield later.clue("pattern", place, text, "keeps a value from one call to the next")


def names_read(context: FailureContext) -> set[str]:
    """A count or a log that the call only adds to cannot change its answer."""
    read = set()
    for _, source, node in context.nodes_that_ran():
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            parent = source.parents[node]
            is_owner = isinstance(parent, ast.Attribute)
            if not (is_owner and called_name(source.parents[parent]) in ADDING_METHODS):
                read.add(node.id if isinstance(node, ast.Name) else node.attr)
    return read


def default_of(context: FailureContext, function: str, parameter: str) -> Place | None:
    for file, source in context.sources():
        for node in source.tree.body:
            if isinstance(node, ast.FunctionDef) and node.name == function:
                for each in node.args.args:
                    if each.arg == parameter:
                        return file, each.lineno
    return None


def equal_constants(context: FailureContext) -> Iterator[Clue]:
    """The call's argument is a constant that the code cannot tell from another of its family."""
    state = context.trace.state
    for member in context.call.inputs[0]:
        if not isinstance(member, Enum) or not context.trace.answers:
            continue
        family = type(member)
        prefix = "" if family.__name__ in context.trace.answers.constants else f"{family.__name__}."
        value = state.get(prefix + member.name)
        others = [each.name for each in family if each is not member]
        equal = [name for name in others if state.get(prefix + name) == value]
        if value and equal and (place := context.top_level_assignment(member.name)):
            text = (
                f"`{member.name}` and `{equal[0]}` are both {shown(value)}, so your code cannot "
                "tell them apart. Give each of these names a value of its own."
            )
            yield context.clue("pattern", place, text, "two constants have the same value")


def gap_left(context: FailureContext, whole_lines: bool = False) -> Iterator[Clue]:
    """The `...` of a hint is still there. As a whole line, it may also be meant as a `pass`."""
    for file, source, node in context.nodes_that_ran():
        parent = source.parents[node]
        is_gap = isinstance(node, ast.Constant) and node.value is ...
        is_gap = is_gap and not isinstance(parent, ast.Tuple | ast.Subscript)
        if is_gap and isinstance(parent, ast.Expr) == whole_lines:
            text = "The `...` is a gap for you to fill in. Replace it with your own code."
            yield context.clue("pattern", (file, node.lineno), text, "leaves a `...` in the code")
