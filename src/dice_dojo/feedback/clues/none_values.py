"""The call gave None, or met one: follow it back to the line that made it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext, Place
from dice_dojo.feedback.clues.source import called_name


def returned_none(context: FailureContext) -> Iterator[Clue]:
    answers, outermost = context.trace.answers, context.frames_called_by(None)
    if context.failure.kind != "wrong" or context.failure.expects_error or not outermost:
        return
    returned = context.trace.frames[outermost[-1]].returned
    if answers and answers.values == [None] and returned and returned.is_none:
        origin = of_ending(context, outermost[-1])
        yield context.clue("no_return", origin.place, origin.text, origin.gist, origin.fact)


IN_PLACE = {".append", ".extend", ".insert", ".remove", ".reverse", ".sort", ".add", ".update"}


@dataclass(frozen=True)
class Origin:
    place: Place
    text: str
    gist: str
    fact: str = ""


def of_none(context: FailureContext, step: int, node: ast.AST) -> Origin | None:
    """Why an expression of this step was None, if the trace shows that it was."""
    if isinstance(node, ast.Name):
        return of_variable(context, step, node.id)
    if not isinstance(node, ast.Call):
        return None
    name = called_name(node)
    for frame in context.frames_called_by(step):
        called = context.trace.frames[frame]
        if called.function == name.removeprefix("."):
            if called.returned and called.returned.is_none:
                return of_ending(context, frame)
            return None
    if name in IN_PLACE and isinstance(node.func, ast.Attribute):
        text, gist = on_in_place(name, context.quote(step, node.func.value))
        return Origin(context.place(step), text, gist)
    if name == "print":
        text = "`print` only shows its value on the screen. What it gives back is None."
        return Origin(context.place(step), text, "uses the None that `print` returns")
    return None


def on_in_place(method: str, owner: str) -> tuple[str, str]:
    """A clue's text and gist."""
    text = f"`{method}()` changes `{owner}` itself. What it gives back is None."
    return text, f"uses the None that `{method}()` returns"


def of_variable(context: FailureContext, step: int, name: str) -> Origin | None:
    value, changed = context.value(step, name), context.last_change(step, name)
    if value is None or not value.is_none or changed is None:
        return None
    statement = context.statement(changed)
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return None
    return of_none(context, changed, statement.value)


def of_ending(context: FailureContext, frame: int) -> Origin:
    """Why a call returned None."""
    steps, function = context.steps_of[frame], context.trace.frames[frame].function
    last, statement = context.place(steps[-1]), context.statement(steps[-1])
    ended = f"`{function}` ended in"
    if isinstance(statement, ast.Return) and statement.value:
        if origin := of_none(context, steps[-1], statement.value):
            return origin
        text = "The value that it returns here is None."
        return Origin(last, text, "returns None", ended)
    if (printing := answer_printed(context, steps)) is not None:
        text = f"`{function}` prints here, but returns nothing. To give an answer, use `return`."
        return Origin(context.place(printing), text, "prints its answer")
    if isinstance(statement, ast.Return):
        return Origin(last, "A `return` with nothing after it gives None.", "returns None")
    if isinstance(statement, ast.For | ast.While):
        visits = [step for step in steps if context.place(step) == last]
        how = "This loop was over" if len(visits) > 1 else "This loop had nothing to do"
    elif isinstance(statement, ast.If) and statement.body[0].lineno > statement.lineno:
        how = "This test was false"
    else:
        how = "This was the last line to run"
    text = f"{how}, so it ended without reaching a `return`. That gives None."
    return Origin(last, text, "ends without reaching a `return`", ended)


def answer_printed(context: FailureContext, steps: list[int]) -> int | None:
    """The last `print`, if it showed the right answer or the function has no `return` at all."""
    statements = {step: context.statement(step) for step in steps}
    prints = [
        step
        for step, node in statements.items()
        if isinstance(node, ast.Expr) and called_name(node.value) == "print"
    ]
    if not prints or not (statement := statements[prints[-1]]):
        return None
    function = context.source(context.place(prints[-1])[0]).function_around(statement)
    returns = function and any(isinstance(node, ast.Return) for node in ast.walk(function))
    showed_it = context.failure.printed.strip().endswith(context.failure.expected)
    if showed_it or (prints[-1] == steps[-1] and not returns):
        return prints[-1]
    return None
