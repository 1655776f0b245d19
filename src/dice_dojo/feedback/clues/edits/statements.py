"""Edits to whole statements."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clues.source import (
    LARGE,
    MIDDLING,
    SMALL,
    Edit,
    Placed,
    Source,
    block_of,
    called_name,
)

BLOCKS = (ast.If, ast.For, ast.While)


def indentations(source: Source, node: Placed) -> Iterator[Edit]:
    """A block's last statement moves out of it, or the statement after a block moves in."""
    if not isinstance(node, ast.stmt):
        return
    parent = source.parents[node]
    block = block_of(source, node)
    if isinstance(parent, BLOCKS) and len(block) > 1 and node is block[-1]:
        yield from source.moving(node, parent, SMALL)
    position = block.index(node)
    if position and isinstance(before := block[position - 1], BLOCKS):
        yield from source.moving(node, (before.orelse or before.body)[-1], SMALL)


def other_statements(source: Source, node: Placed) -> Iterator[Edit]:
    if isinstance(node, ast.Break):
        yield from source.replacing(node, "continue", "a keyword", SMALL)
    elif isinstance(node, ast.Continue):
        yield from source.replacing(node, "break", "a keyword", SMALL)
    elif isinstance(node, ast.If):
        line, indent = source.lines[node.lineno - 1].lstrip(), source.indent_of(node)
        other = line.removeprefix("el") if line.startswith("elif") else f"el{line}"
        yield Edit(node.lineno, indent + other, "a keyword", MIDDLING)
        if not isinstance(node.body[-1], ast.Return | ast.Raise):  # Or it would never loop.
            yield Edit(node.lineno, indent + line.replace("if", "while", 1), "a keyword", LARGE)
    elif isinstance(node, ast.Expr):
        value = node.value
        if isinstance(value, ast.Constant):
            return  # A docstring.
        if isinstance(value, ast.Call) and called_name(value) == "print" and value.args:
            value = value.args[-1]
        if node is block_of(source, node)[-1]:
            yield from source.replacing(node, f"return {source.quote(value)}", "a return", SMALL)
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Raise):
        yield from source.replacing(node, "pass", "a statement too many", LARGE)
