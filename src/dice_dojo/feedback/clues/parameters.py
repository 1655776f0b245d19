"""A parameter that the answer depends on, and that the function never uses."""

from collections.abc import Iterator
from itertools import islice
from operator import ne

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.feedback.clues.source import names_in

LOOKED_AT = 8_000


def never_used(scene: Scene) -> Iterator[Clue]:
    outermost = scene.frames_called_by(None)
    if scene.failure.kind != "wrong" or scene.call.calls.driver or len(outermost) != 1:
        return
    first = scene.steps_of[outermost[0]][0]
    (file, _), statement = scene.place(first), scene.statement(first)
    function = scene.source(file).function_around(statement) if statement else None
    if function is None or function.name != scene.call.name or function.decorator_list:
        return
    used = names_in(function)
    parameters = [each.arg for each in function.args.args]
    if function.args.posonlyargs or not any(name in used for name in parameters):
        return  # It is not written yet.
    for position, name in enumerate(parameters[: len(scene.call.inputs[0])]):
        if name not in used and matters(scene, position):
            text = f"The right answer depends on `{name}`, but `{function.name}` never uses it."
            yield scene.clue("pattern", (file, function.lineno), text, "never uses a parameter")


def matters(scene: Scene, position: int) -> bool:
    """Whether an input that differs from the failing one only there has another right answer."""
    cases, failing = scene.finding.cases, scene.call.inputs[0]
    if cases is None:
        return False
    for other, expected in islice(zip(cases.inputs, cases.expected, strict=True), LOOKED_AT):
        differences = [n for n, pair in enumerate(zip(other, failing, strict=False)) if ne(*pair)]
        if differences == [position] and repr(expected) != repr(scene.call.expected[0]):
            return True
    return False
