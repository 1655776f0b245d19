"""Exceptions that come from a name: one that is unknown, has no value yet, or is hidden."""

import ast
import builtins
from difflib import get_close_matches

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.scene import Scene, shown
from dice_dojo.feedback.clues.source import called_name, names_in, variables_of
from dice_dojo.feedback.clues.spot import NOT_DATA, Spot


def unset_variable(spot: Spot) -> Clue | None:
    if spot.scene.failure.actual != "UnboundLocalError" or not isinstance(spot.node, ast.Name):
        return None
    name = spot.node.id
    text = f"`{name}` has no value yet: no line that gives it one has run in this call."
    if name in spot.scene.trace.state or name in known_functions(spot.scene):
        text = (
            f"This function gives `{name}` a value somewhere, so Python takes it for a variable "
            f"of the function's own, and not the `{name}` from outside. It has no value yet."
        )
    return spot.clue(text, "uses a variable before it has a value")


def unknown_name(spot: Spot) -> Clue | None:
    node, meant = spot.node, probably_meant(spot)
    if spot.scene.failure.actual == "NameError" and isinstance(node, ast.Name):
        text = f"Python knows nothing called `{node.id}` here."
    elif meant and isinstance(node, ast.Attribute):
        text = f"`{spot.source.quote(node.value)}` has no `{node.attr}`."
    else:
        return None
    if meant:
        text += f" Did you mean `{meant}`?"
    return spot.clue(text, "uses a name that is not defined")


def probably_meant(spot: Spot) -> str:
    """A known name that is spelt nearly like the one that was not found."""
    node, state = spot.node, spot.scene.trace.state
    members = [name for name in state if "." in name and name.partition(".")[2].isupper()]
    if spot.scene.failure.actual == "NameError" and isinstance(node, ast.Name):
        function = spot.source.function_around(node)
        variables = variables_of(function) if function else []
        outside = [name for name in state if "." not in name]
        written, known = node.id, [*known_functions(spot.scene), *members, *outside, *variables]
    elif spot.scene.failure.actual == "AttributeError" and isinstance(node, ast.Attribute):
        family = f"{spot.source.quote(node.value)}."
        written, known = node.attr, [name for name in members if name.startswith(family)]
    else:
        return ""
    spellings = {name.rpartition(".")[2].lower(): name for name in known if name != written}
    close = get_close_matches(written.lower(), spellings, n=1, cutoff=0.8)
    return spellings[close[0]] if close else ""


def known_functions(scene: Scene) -> list[str]:
    tops = [node for _, source in scene.sources() for node in source.tree.body]
    own = [node.name for node in tops if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return [*dir(builtins), *own]


def not_a_function(spot: Spot) -> Clue | None:
    scene, node = spot.scene, spot.node
    if not isinstance(node, ast.Call) or "not callable" not in scene.failure.detail:
        return None
    name, value = called_name(node), spot.value(node.func)
    if value is None or value.type in NOT_DATA:
        return None
    if name in known_functions(scene):
        text = f"The variable `{name}` hides the function `{name}`. Give the variable another name."
        place = scene.naming(spot.crash.step, name)
        return spot.clue(text, "a variable hides a function", place)
    text = f"`{name}` is {shown(value)}, which is not a function, so `{name}(...)` cannot call it."
    if value.size is not None:
        text += " An item is taken out with square brackets."
    return spot.clue(text, "calls what is not a function")


def function_for_its_answer(spot: Spot) -> Clue | None:
    """`seen = tally`, where `tally(dice)` was meant."""
    scene = spot.scene
    if "'function'" not in scene.failure.detail:
        return None
    for name in names_in(spot.node):
        changed, value = scene.last_change(spot.crash.step, name), spot.crash.values.get(name)
        if changed is not None and value and value.type == "function":
            text = f"This makes `{name}` the function itself. Calling it takes round brackets."
            return spot.clue(text, "names a function without calling it", scene.place(changed))
    return None
