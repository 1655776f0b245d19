"""The answer is of the wrong kind, or an argument was changed."""

import ast
from collections.abc import Iterator
from enum import Enum
from typing import Any

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.sandbox.values import Opaque

FUNCTIONS = ("function", "method", "builtin_function_or_method")


def wrong_kind(scene: Scene) -> Iterator[Clue]:
    answers, outermost = scene.trace.answers, scene.frames_called_by(None)
    if scene.failure.kind != "wrong" or not answers or not outermost:
        return
    if scene.call.calls.driver or scene.call.view:
        return  # The suite sees something else than is returned.
    returned = scene.trace.frames[outermost[-1]].returned
    words = on_kind(answers.values[0], scene.call.expected[0])
    if returned and returned.type in FUNCTIONS:
        text = "This gives the function itself. Calling it takes round brackets."
        words = text, "names a function without calling it"
    if words:
        step = scene.steps_of[outermost[-1]][-1]
        statement = scene.statement(step)
        if isinstance(statement, ast.Return) and isinstance(statement.value, ast.Name):
            changed = scene.last_change(step, statement.value.id)
            if changed is not None and isinstance(scene.statement(changed), ast.Assign):
                step = changed
        yield scene.clue("pattern", scene.place(step), *words)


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


def changed_argument(scene: Scene) -> Iterator[Clue]:
    """Only a change that an assignment to the name cannot explain reaches the caller."""
    outermost = scene.frames_called_by(None)
    if scene.failure.kind != "changed" or not outermost:
        return
    names = set(scene.trace.frames[outermost[0]].arguments)
    for step in scene.steps_of[outermost[0]]:
        statement = scene.statement(step)
        if isinstance(statement, ast.Assign):
            names -= {target.id for target in statement.targets if isinstance(target, ast.Name)}
        for name, value in scene.trace.steps[step].changes.items():
            if name in names and value.size is not None:
                text = f"This changes `{name}`, which belongs to the caller. Work on a copy."
                yield scene.clue("pattern", scene.place(step), text, "changes its argument")
                return
