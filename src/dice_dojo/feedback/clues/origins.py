"""Follow a None back to the line that made it."""

import ast
from dataclasses import dataclass

from dice_dojo.feedback.clues.scene import Place, Scene
from dice_dojo.feedback.clues.source import called_name

IN_PLACE = {".append", ".extend", ".insert", ".remove", ".reverse", ".sort", ".add", ".update"}


@dataclass(frozen=True)
class Origin:
    place: Place
    text: str
    gist: str


def of_none(scene: Scene, step: int, node: ast.AST) -> Origin | None:
    """Why an expression of this step was None, if the trace shows that it was."""
    if isinstance(node, ast.Name):
        return of_variable(scene, step, node.id)
    if not isinstance(node, ast.Call):
        return None
    name = called_name(node)
    for frame in scene.frames_called_by(step):
        called = scene.trace.frames[frame]
        if called.function == name.removeprefix("."):
            if called.returned and called.returned.is_none:
                return of_ending(scene, frame)
            return None
    if name in IN_PLACE and isinstance(node.func, ast.Attribute):
        text, gist = on_in_place(name, scene.quote(step, node.func.value))
        return Origin(scene.place(step), text, gist)
    if name == "print":
        text = "`print` only shows its value on the screen. What it gives back is None."
        return Origin(scene.place(step), text, "uses the None that `print` returns")
    return None


def on_in_place(method: str, owner: str) -> tuple[str, str]:
    """A clue's text and gist."""
    text = f"`{method}()` changes `{owner}` itself. What it gives back is None."
    return text, f"uses the None that `{method}()` returns"


def of_variable(scene: Scene, step: int, name: str) -> Origin | None:
    value, changed = scene.value(step, name), scene.last_change(step, name)
    if value is None or not value.is_none or changed is None:
        return None
    statement = scene.statement(changed)
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return None
    return of_none(scene, changed, statement.value)


def of_ending(scene: Scene, frame: int) -> Origin:
    """Why a call returned None."""
    steps, function = scene.steps_of[frame], scene.trace.frames[frame].function
    last, statement = scene.place(steps[-1]), scene.statement(steps[-1])
    if isinstance(statement, ast.Return) and statement.value:
        if origin := of_none(scene, steps[-1], statement.value):
            return origin
        text = f"`{function}` returns here, and the value that it returns is None."
        return Origin(last, text, "returns None")
    if (printing := answer_printed(scene, steps)) is not None:
        text = f"`{function}` prints here, but returns nothing. To give an answer, use `return`."
        return Origin(scene.place(printing), text, "prints its answer")
    if isinstance(statement, ast.Return):
        return Origin(last, "A `return` with nothing after it gives None.", "returns None")
    if isinstance(statement, ast.For | ast.While):
        visits = [step for step in steps if scene.place(step) == last]
        how = "This loop was over" if len(visits) > 1 else "This loop had nothing to do"
    elif isinstance(statement, ast.If) and statement.body[0].lineno > statement.lineno:
        how = "This test was false"
    else:
        how = "This was the last line to run"
    text = f"{how}, and `{function}` ended without reaching a `return`. That gives None."
    return Origin(last, text, "ends without reaching a `return`")


def answer_printed(scene: Scene, steps: list[int]) -> int | None:
    """The last `print`, if it showed the right answer or the function has no `return` at all."""
    statements = {step: scene.statement(step) for step in steps}
    prints = [
        step
        for step, node in statements.items()
        if isinstance(node, ast.Expr) and called_name(node.value) == "print"
    ]
    if not prints or not (statement := statements[prints[-1]]):
        return None
    function = scene.source(scene.place(prints[-1])[0]).function_around(statement)
    returns = function and any(isinstance(node, ast.Return) for node in ast.walk(function))
    showed_it = scene.failure.printed.strip().endswith(scene.failure.expected)
    if showed_it or (prints[-1] == steps[-1] and not returns):
        return prints[-1]
    return None
