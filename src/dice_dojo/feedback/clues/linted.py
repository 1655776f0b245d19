"""Slips that pyflakes finds."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from pyflakes import checker, messages

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.feedback.clues.slips.slip import Proof, Slip, fix
from dice_dojo.feedback.clues.source import Source, variables_of


def found_in(source: Source, kind: type[messages.Message]) -> list[messages.Message]:
    tree = ast.parse(source.text)  # pyflakes writes on its tree, and ours is shared.
    return [each for each in checker.Checker(tree).messages if isinstance(each, kind)]


def misspelt_variables(source: Source) -> Iterator[Slip]:
    unused = {(each.lineno, each.col) for each in found_in(source, messages.UnusedVariable)}
    for node in source.nodes:
        if isinstance(node, ast.Name) and (node.lineno, node.col_offset) in unused:
            function = source.function_around(node)
            others = set(variables_of(function) if function else []) - {node.id}
            for name in get_close_matches(node.id, sorted(others), n=1):
                text = f"Nothing ever reads `{node.id}`. Did you mean `{name}`?"
                meant = fix(source, node, name)
                yield Slip(
                    node.lineno, text, "misspells a variable", meant, Proof.CORRECTS_A_SAMPLE
                )


def stub_left_below(scene: Scene) -> Iterator[Clue]:
    """The function that is not written yet replaces one that is."""
    failure = scene.failure
    if failure.kind != "unwritten" or not failure.file:
        return
    source = scene.source(failure.file)
    statement = source.statement_at(failure.line)
    stub = source.function_around(statement) if statement else None
    for each in found_in(source, messages.RedefinedWhileUnused):
        if stub and each.lineno == stub.lineno:
            text = (
                f"This second `{stub.name}` replaces the one on line {each.message_args[1]}, "
                "which never runs. Keep only one of them."
            )
            yield scene.clue(
                "pattern", (failure.file, stub.lineno), text, "defines a function twice"
            )
