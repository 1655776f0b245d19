"""What a learner's files start from: the first test, and the stubs that an extension adds."""

import ast
from pathlib import Path

from dice_dojo.core.definitions import names_bound, written_functions
from dice_dojo.core.program import PARSE_ERRORS, Piece, lines_of, parse
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.text import decode

STARTER = '''"""Your own tests. Each check runs them, and a hunt tries them on known mistakes.

A test is a function whose name starts with test_. Copy the one below and change it.
"""

from {kata} import {names}


def test_first_example():
    assert {example}
'''


def stubs_to_copy(kata: Kata, stage: Stage, own: Path) -> list[str]:
    """The names that an extension brings, and that the learner's file still lacks."""
    if not stage.extension or not own.is_file():
        return []
    written = top_level_names(decode(own.read_bytes()))
    return [name for name in kata.introduced_by(stage) if name not in written]


def extension_stubs(kata: Kata, stage: Stage) -> list[tuple[list[str], str]]:
    """The statements of extensions.py that a stage needs, each after the names that it defines.

    An import or a type alias that it uses may stand with an earlier extension.
    """
    if not stage.extension:
        return []
    sections = "".join(kata.stub_sections[name].text for name in kata.introduced_by(stage))
    needed, given = top_level_names(sections), top_level_names(kata.stub)
    lines = kata.extension_stub.split("\n")
    found = []
    for node in reversed(tree_or_empty(kata.extension_stub).body):
        if names := (names_bound(node) & needed) - given:
            needed |= names_in(node)
            first = lines_of(node).start
            found.append((sorted(names), "\n".join(lines[first - 1 : node.end_lineno])))
    return found[::-1]


def starter_tests(kata: Kata) -> str:
    examples = [example for stage in kata.core for example in stage.public_examples]
    examples = [example for example in examples if example.is_comparison or example.raises]
    first = next((example.text for example in examples if not example.raises), "...")
    needed = set(kata.functions)
    for example in examples:
        needed |= names_in(ast.parse(example.call)) | names_in(ast.parse(example.expected))
    names = sorted(needed & top_level_names(kata.stub))
    if not names:  # A plain script has nothing to import.
        return f'"""Your own tests of {kata.filename}."""\n'
    return STARTER.format(kata=kata.name, names=", ".join(names), example=first)


def tree_or_empty(source: str) -> ast.Module:
    """A source that does not parse gives an empty module. Running it will say what is wrong."""
    try:
        return parse(source)
    except PARSE_ERRORS:
        return ast.Module([], [])


def top_level_names(source: str) -> set[str]:
    return {name for node in tree_or_empty(source).body for name in names_bound(node)}


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def answer_elsewhere(stage: Stage, own: Path) -> str:
    """A sentence, if a file beside the learner's has a function that their own file lacks."""
    if not own.is_file():
        return ""
    lacking = set(stage.functions) - functions_written(own, stage)
    for path in sorted(own.parent.glob("*.py")) if lacking else []:
        if names := sorted(lacking & functions_written(path, stage)):
            return (
                f"Your code for `{names[0]}` is in {path.name}, but the file that is checked is "
                f"{own.name}. Move the code there."
            )
    return ""


def functions_written(path: Path, stage: Stage) -> set[str]:
    try:
        return written_functions([Piece(path.name, decode(path.read_bytes()))], stage.functions)
    except (OSError, *PARSE_ERRORS):
        return set()
