"""The call raised an exception: its line, what it means, and the earlier line behind it."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues import names, origins
from dice_dojo.feedback.clues.exceptions import meaning
from dice_dojo.feedback.clues.scene import Place, Scene, shown
from dice_dojo.feedback.clues.source import called_name
from dice_dojo.feedback.clues.spot import Spot, spot_of

DEEP = 20  # So many open calls are no chain of helpers.


def find(scene: Scene) -> Iterator[Clue]:
    failure = scene.failure
    if not failure.error_kinds or failure.kind == "unwritten":
        return
    if not failure.file:
        yield from unfit_signature(scene)
    elif debugger := debugger_in(scene):
        text = "This starts a debugger, and nobody is there to type. Take it out."
        yield scene.clue("raised", debugger, text, "starts a debugger")
    elif "RecursionError" in failure.error_kinds:
        yield too_deep(scene)
    elif spot := spot_of(scene):
        yield next(clue for explain in EXPLANATIONS if (clue := explain(spot)))
    else:
        place, gist = (failure.file, failure.line), f"raises {failure.actual}"
        yield scene.clue("raised", place, meaning(failure), gist)


def unfit_signature(scene: Scene) -> Iterator[Clue]:
    """A TypeError before any of the student's lines has run."""
    ran_nothing = scene.trace.answers is not None and not scene.trace.steps
    if scene.failure.actual != "TypeError" or not ran_nothing or scene.call.calls.driver:
        return
    for file, source in reversed(scene.sources()):
        for node in reversed(source.tree.body):
            if isinstance(node, ast.FunctionDef) and node.name == scene.call.name:
                text = "The call does not fit these parameters. Keep them as the stub has them."
                yield scene.clue("raised", (file, node.lineno), text, "has other parameters")
                return


def too_deep(scene: Scene) -> Clue:
    """The last line is where the room ran out. The one to look at makes the calls."""
    frames, failure = scene.trace.frames, scene.failure
    place, text = (failure.file, failure.line), meaning(failure)
    open_calls = [frame for frame in frames if frame.returned is None]
    if len(open_calls) > DEEP and (step := open_calls[-2].caller) is not None:
        place, (before, last) = scene.place(step), open_calls[-3:-1]
        if (before.function, before.arguments) == (last.function, last.arguments):
            text = f"`{last.function}` calls itself here with the same arguments, again and again."
    return scene.clue("raised", place, text, "raises RecursionError")


def debugger_in(scene: Scene) -> Place | None:
    """With nobody to type, it ends the call, and Python reports the line after it."""
    if scene.failure.actual in ("BdbQuit", "SystemExit"):
        for file, _, node in scene.nodes_that_ran():
            if called_name(node) in ("breakpoint", ".set_trace"):
                return file, node.lineno
    return None


def on_purpose(spot: Spot) -> Clue | None:
    statement = spot.source.statement_at(spot.place[1])
    if not isinstance(statement, ast.Raise | ast.Assert):
        return None
    if spot.node is not statement and spot.scene.failure.actual != "AssertionError":
        return None
    text = "The call reached this line, where your own code raises the error."
    return spot.clue(f"{text} {spot.values_in(statement)}")


def meets_none(spot: Spot) -> Clue | None:
    if "NoneType" not in spot.scene.failure.detail:
        return None
    parts = [spot.node, *ast.iter_child_nodes(spot.node)]
    # The call that raised has returned nothing, so it is not where the None came from.
    if isinstance(spot.node, ast.Call):
        parts.remove(spot.node)
    for part in parts:
        if origin := origins.of_none(spot.scene, spot.crash.step, part):
            later = "" if origin.place == spot.place else "That None then causes the error."
            return spot.clue(f"{origin.text} {later}", origin.gist, origin.place)
    return None


def past_the_end(spot: Spot) -> Clue | None:
    node = spot.node
    if spot.scene.failure.actual != "IndexError" or not isinstance(node, ast.Subscript):
        return None
    whole, name = spot.value(node.value), spot.source.quote(node.value)
    if whole is None or whole.size is None:
        return None
    if whole.size == 0:
        text = f"`{name}` is empty here, so there is no `{spot.source.quote(node)}`."
    else:
        text = f"`{name}` is {shown(whole)}, so its last position is {whole.size - 1}. "
        text += spot.values_in(node.slice)
    return spot.clue(text, "goes past the end of a list")


def in_general(spot: Spot) -> Clue:
    return spot.clue(f"{meaning(spot.scene.failure)} {spot.values_in(spot.node)}")


EXPLANATIONS = (
    on_purpose,
    names.unset_variable,
    names.unknown_name,
    names.not_a_function,
    names.function_for_its_answer,
    meets_none,
    past_the_end,
    in_general,
)
