"""Edits to constants, names and calls."""

import ast
from collections.abc import Iterator, Sequence

from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    SMALL,
    Edit,
    Node,
    Source,
    called_name,
    variables_of,
)

OTHER_FUNCTIONS = {
    "min": ["max"],
    "max": ["min", "sum"],
    "any": ["all"],
    "all": ["any"],
    "len": ["sum"],
    "sum": ["len", "max"],
    "list": ["sorted"],
    "set": ["sorted"],
    ".append": [".extend"],
    ".extend": [".append"],
    ".pop": [".remove"],
    ".remove": [".pop"],
    ".index": [".count"],
    ".keys": [".values"],
    ".values": [".keys"],
}


def given_values(source: Source, node: Node, values: Sequence[str]) -> Iterator[Edit]:
    is_member = isinstance(node, ast.Attribute) and node.attr.isupper()
    if is_member or (isinstance(node, ast.Constant) and not isinstance(node.value, bool)):
        for value in values:
            size = MEDIUM if value.isdigit() else SMALL
            yield from source.replacing(node, value, "a constant", size)


def other_constants(source: Source, node: Node) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant):
        return
    if isinstance(node.value, bool):
        yield from source.replacing(node, str(not node.value), "True or False", SMALL)
    elif isinstance(node.value, int):
        for near in (node.value + 1, node.value - 1, -node.value):
            yield from source.replacing(node, str(near), "a number", SMALL)
        if node.value >= 10:
            for scaled in (node.value * 10, node.value // 10):
                yield from source.replacing(node, str(scaled), "a number", MEDIUM)


def variables_for_constants(source: Source, node: Node) -> Iterator[Edit]:
    """An answer or a bound is fixed, where it should follow from a variable."""
    function, parent = source.function_around(node), source.parents[node]
    if function is None:
        return
    constant = node.value if isinstance(node, ast.Constant) else None
    for name in variables_of(function):
        if isinstance(node, ast.Pass) or (isinstance(node, ast.Return) and node.value is None):
            yield from source.replacing(node, f"return {name}", "a return", MEDIUM)
        elif constant is True and isinstance(parent, ast.Return):
            for test in (f"{name} > 0", f"len({name}) > 0"):
                yield from source.replacing(node, test, "True or False", LARGE)
        elif type(constant) is int and isinstance(parent, ast.Slice | ast.Call | ast.BinOp):
            yield from source.replacing(node, name, "a number", LARGE)


def positions_and_items(source: Source, node: Node) -> Iterator[Edit]:
    """`best[1]` for `best`, and in a loop over positions `i` for `dice[i]`."""
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        yield from source.replacing(node, source.quote(node.value), "an index", MEDIUM)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for loop in source.around(node):
            if isinstance(loop, ast.For) and source.quote(loop.target) == node.id:
                for each in ast.walk(loop.iter):
                    if isinstance(each, ast.Call) and called_name(each) == "len" and each.args:
                        item = f"{source.quote(each.args[0])}[{node.id}]"
                        yield from source.replacing(node, item, "an index", MEDIUM)


def one_off(source: Source, node: Node) -> Iterator[Edit]:
    """An index, or a bound of a slice or a range, made one more or less."""
    parent = source.parents[node]
    is_index = isinstance(parent, ast.Subscript) and node is parent.slice
    is_bound = isinstance(parent, ast.Slice) or called_name(parent) == "range"
    if isinstance(parent, ast.Call) and node is parent.func:
        return
    if (is_index or is_bound) and isinstance(node, ast.Name | ast.Call):
        for change in ("+ 1", "- 1"):
            yield from source.replacing(node, f"{source.quote(node)} {change}", "a number", SMALL)


def other_names(source: Source, node: Node) -> Iterator[Edit]:
    function = source.function_around(node)
    if isinstance(node, ast.Name) and function:
        parent, variables = source.parents[node], variables_of(function)
        is_called = isinstance(parent, ast.Call) and node is parent.func
        if (not is_called and not isinstance(parent, ast.Attribute)) or node.id in variables:
            # A new name for what is assigned is often a deletion in disguise.
            size = MEDIUM if isinstance(node.ctx, ast.Load) else LARGE
            beside = names_compared(parent)
            for name in variables:
                if name not in beside:
                    yield from source.replacing(node, name, "a name", size)
    elif isinstance(node, ast.Attribute) and node.attr.isupper():
        for member in members_of(source, source.quote(node.value)):
            yield from source.replacing(node, member, "a name", MEDIUM)


def names_compared(node: ast.AST) -> list[str]:
    if not isinstance(node, ast.Compare):
        return []
    return [each.id for each in [node.left, *node.comparators] if isinstance(each, ast.Name)]


def members_of(source: Source, family: str) -> Iterator[str]:
    """The constants of a class, in full, that the file defines or uses."""
    for node in source.nodes:
        if isinstance(node, ast.Attribute) and source.quote(node.value) == family:
            yield f"{family}.{node.attr}"
        elif isinstance(node, ast.ClassDef) and node.name == family:
            for line in node.body:
                if isinstance(line, ast.Assign):
                    yield f"{family}.{source.quote(line.targets[0])}"


def other_calls(source: Source, node: Node) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name, text = called_name(node), source.quote(node)
    owner = source.quote(node.func).removesuffix(name)
    for other in OTHER_FUNCTIONS.get(name, []):
        yield from source.replacing(node.func, owner + other, "a call", SMALL)
    if name in ("sorted", ".sort") and all(each.arg != "reverse" for each in node.keywords):
        comma = ", " if node.args or node.keywords else ""
        yield from source.replacing(node, f"{text[:-1]}{comma}reverse=True)", "a call", SMALL)
    if name == ".sort":
        arguments = ", ".join([owner, *map(ast.unparse, node.keywords)])
        yield from source.replacing(node, f"sorted({arguments})", "a call", SMALL)
    if len(node.args) == 1 and not isinstance(source.parents[node], ast.Expr):
        yield from source.replacing(node, source.as_operand(node.args[0]), "a call", MEDIUM)


def conversions(source: Source, node: Node) -> Iterator[Edit]:
    """A value that is looped over, compared, kept or returned is first copied or sorted."""
    if isinstance(node, ast.Compare):
        values = [node.left, *node.comparators]
    elif isinstance(node, ast.For):
        values = [node.iter]
    elif isinstance(node, ast.Assign | ast.Return) and node.value:
        values = [node.value]
    else:
        return
    for value in values:
        if isinstance(value, ast.Name | ast.Call):
            for function in ("list", "sorted", "set"):
                text = f"{function}({source.quote(value)})"
                yield from source.replacing(value, text, "a call", LARGE)
