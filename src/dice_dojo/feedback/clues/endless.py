"""The call never ended: the loop that it was in, and what does not change there."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from dice_dojo.core.limits import Breach
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext, shown
from dice_dojo.feedback.clues.source import end, names_in

LEAST_ROUNDS = 10


def endless_loop(context: FailureContext) -> Iterator[Clue]:
    failure = context.failure
    ran_away = failure.breach in (Breach.HUNG, Breach.MEMORY) or failure.actual == "MemoryError"
    if not ran_away or context.trace.answers is not None:
        return
    for loop, rounds in open_loops(context):
        # An inner loop that began late may well end, and a shorter one says too little.
        if len(rounds) >= LEAST_ROUNDS and rounds[0] <= len(context.trace.steps) / 2:
            if isinstance(loop, ast.While):
                text = on_while(context, loop, rounds)
            else:
                text = on_for(context, loop, rounds)
            if text:
                place, fact = context.place(rounds[0]), "The call never left the loop in"
                yield context.clue("endless", place, text, "a loop never ends", fact)
            return


def open_loops(context: FailureContext) -> Iterator[tuple[ast.For | ast.While, list[int]]]:
    """The loops that were running when the trace ended, innermost first, each with the steps at
    which its rounds began."""
    steps = context.trace.steps
    step = len(steps) - 1 if steps else None
    while step is not None:
        statement, frame = context.statement(step), steps[step].frame
        around = context.source(steps[step].file).around(statement) if statement else []
        for loop in [statement, *around]:
            if isinstance(loop, ast.For | ast.While):
                yield loop, rounds_of(context, loop, frame)
        step = context.trace.frames[frame].caller


def rounds_of(context: FailureContext, loop: ast.For | ast.While, frame: int) -> list[int]:
    steps, lines = context.trace.steps, range(loop.lineno, end(loop)[0] + 1)
    inside = takewhile(lambda n: steps[n].line in lines, reversed(context.steps_of[frame]))
    return sorted(n for n in inside if steps[n].line == loop.lineno)


def on_while(context: FailureContext, loop: ast.While, rounds: list[int]) -> str:
    if isinstance(loop.test, ast.Constant):
        return "This loop repeats for ever. It never reaches a `break` or a `return`."
    halfway, still, moving = rounds[len(rounds) // 2], [], []
    for name in names_in(loop.test):
        last, changed = context.value(rounds[-1], name), context.last_change(rounds[-1], name)
        if last is None:
            continue
        if changed is None or changed < halfway:
            still.append(f"`{name}` stays {shown(last)}")
        else:
            moving.append(f"`{name}` has reached {shown(last)}")
    if still and not moving:
        return f"This loop does not end. Each time that it repeats, {' and '.join(still)}."
    going = f"This loop has run {len(rounds):,} times and is still going"
    return f"{going}, and {' and '.join(moving)}." if moving else f"{going}."


def on_for(context: FailureContext, loop: ast.For, rounds: list[int]) -> str:
    """A `for` loop ends by itself, unless what it goes through grows."""
    if not isinstance(loop.iter, ast.Name):
        return ""
    name = loop.iter.id
    first, last = context.value(rounds[0], name), context.value(rounds[-1], name)
    if first and last and (last.size or 0) > (first.size or 0):
        return f"This loop goes through `{name}`, and makes `{name}` longer as it goes."
    return ""
