"""Faults in what lives outside the call: values kept from earlier calls, and constants."""

import ast
from collections.abc import Iterator
from enum import Enum

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.bench import is_right
from dice_dojo.feedback.clues.scene import Place, Scene, shown
from dice_dojo.feedback.clues.source import called_name

GATHERING = {".append", ".extend", ".add"}


def kept_between_calls(alone: Scene, later: Scene) -> Iterator[Clue]:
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


def names_read(scene: Scene) -> set[str]:
    """A count or a log that the call only adds to cannot change its answer."""
    read = set()
    for _, source, node in scene.nodes_that_ran():
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            parent = source.parents[node]
            is_owner = isinstance(parent, ast.Attribute)
            if not (is_owner and called_name(source.parents[parent]) in GATHERING):
                read.add(node.id if isinstance(node, ast.Name) else node.attr)
    return read


def default_of(scene: Scene, function: str, parameter: str) -> Place | None:
    for file, source in scene.sources():
        for node in source.tree.body:
            if isinstance(node, ast.FunctionDef) and node.name == function:
                for each in node.args.args:
                    if each.arg == parameter:
                        return file, each.lineno
    return None


def equal_constants(scene: Scene) -> Iterator[Clue]:
    """The call's argument is a constant that the code cannot tell from another of its family."""
    state = scene.trace.state
    for member in scene.call.inputs[0]:
        if not isinstance(member, Enum) or not scene.trace.answers:
            continue
        family = type(member)
        prefix = "" if family.__name__ in scene.trace.answers.constants else f"{family.__name__}."
        value = state.get(prefix + member.name)
        others = [each.name for each in family if each is not member]
        twins = [name for name in others if state.get(prefix + name) == value]
        if value and twins and (place := scene.top_level_assignment(member.name)):
            text = (
                f"`{member.name}` and `{twins[0]}` are both {shown(value)}, so your code cannot "
                "tell them apart. Give each of these names a value of its own."
            )
            yield scene.clue("pattern", place, text, "two constants have the same value")
