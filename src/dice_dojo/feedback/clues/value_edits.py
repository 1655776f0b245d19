"""Edits to constants, names and calls."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    SMALL,
    Edit,
    Node,
    Source,
    called_name,
    names_in,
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


@dataclass(frozen=True)
class Wanted:
    """What a failing call suggests that its code should hold."""

    function: str = ""
    arguments: tuple[Any, ...] = ()
    expected: Any = None
    actual: Any = None
    members: tuple[str, ...] = ()  # Its enum members, as the student would write them.
    expected_text: str = ""
    unset: str = ""  # A variable that it read before it had a value.

    @property
    def plain_answers(self) -> list[str]:
        """The right answer, if it is one that a person would write after `return`."""
        is_plain = isinstance(self.expected, bool | Enum) or self.expected in (0, [], (), "", {})
        return [self.expected_text] if is_plain else []

    def numbers_for(self, number: int) -> list[int]:
        """What a number would have to be, if it is the answer or a part or a factor of it."""
        if type(self.expected) is not int:
            return []
        found = [self.expected]
        if type(self.actual) is int and self.actual and number > 1:
            scaled, rest = divmod(number * self.expected, self.actual)
            found += [number + self.expected - self.actual] + ([] if rest else [scaled])
        return [each for each in found if each > 0 or each == self.expected]


def wanted_values(source: Source, node: Node, wanted: Wanted) -> Iterator[Edit]:
    parent = source.parents[node]
    is_member = isinstance(node, ast.Attribute) and node.attr.isupper()
    is_constant = isinstance(node, ast.Constant) and not isinstance(node.value, bool)
    function = source.function_around(node)
    parameters = [each.arg for each in function.args.args] if function else []
    is_compared = isinstance(parent, ast.Compare) and source.quote(parent.left) in parameters
    if is_member or (is_constant and (is_compared or isinstance(parent, ast.Return))):
        for member in wanted.members:
            yield from source.replacing(node, member, "a constant", SMALL)
    is_position = isinstance(parent, ast.Subscript | ast.Slice) or called_name(parent) == "range"
    if is_constant and not is_position and not isinstance(parent, ast.Compare):
        written = source.quote(node)
        for number in wanted.numbers_for(int(written) if written.isdecimal() else 0):
            # A number that is worked out to fit can make up for a mistake on another line.
            size = MEDIUM if number == wanted.expected else LARGE
            yield from source.replacing(node, str(number), "a number", size)


def other_constants(source: Source, node: Node) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant) or isinstance(source.parents[node], ast.While | ast.If):
        return
    if isinstance(node.value, bool):
        yield from source.replacing(node, str(not node.value), "a True or a False", SMALL)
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
    beside = names_in(parent) if isinstance(parent, ast.Call) else []
    for name in (name for name in variables_of(function) if name not in beside):
        if isinstance(node, ast.Pass) or (isinstance(node, ast.Return) and node.value is None):
            yield from source.replacing(node, f"return {name}", "a missing `return`", MEDIUM)
        elif constant is True and isinstance(parent, ast.Return):
            for test in (f"{name} > 0", f"len({name}) > 0"):
                yield from source.replacing(node, test, "a True or a False", LARGE)
        elif type(constant) is int and isinstance(parent, ast.Slice | ast.Call | ast.BinOp):
            yield from source.replacing(node, name, "a number", LARGE)


def missing_factors(source: Source, node: Node) -> Iterator[Edit]:
    """A count is returned or added up, where it should be multiplied by something first."""
    function = source.function_around(node)
    if function is None or not isinstance(node, ast.Return | ast.AugAssign) or not node.value:
        return
    is_number = isinstance(node, ast.AugAssign) and isinstance(node.value, ast.Constant)
    if is_number or called_name(node.value) in (".count", "len"):
        for name in variables_of(function):
            text = (
                name if source.quote(node.value) == "1" else f"{source.quote(node.value)} * {name}"
            )
            yield from source.replacing(node.value, text, "a calculation", LARGE)


def positions_and_items(source: Source, node: Node) -> Iterator[Edit]:
    """`best[1]` for `best`, and in a loop over positions `i` for `dice[i]`."""
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        yield from source.replacing(node, source.quote(node.value), "an index", MEDIUM)
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        yield from items_compared(source, node)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for loop in source.around(node):
            if isinstance(loop, ast.For) and source.quote(loop.target) == node.id:
                for each in ast.walk(loop.iter):
                    if isinstance(each, ast.Call) and called_name(each) == "len" and each.args:
                        item = f"{source.quote(each.args[0])}[{node.id}]"
                        yield from source.replacing(node, item, "an index", MEDIUM)


def items_compared(source: Source, node: ast.Compare) -> Iterator[Edit]:
    """`a[1] > b[1]` for `a > b`, on either side or on both."""
    left, right = node.left, node.comparators[0]
    sides = [side for side in (left, right) if isinstance(side, ast.Name | ast.Subscript)]
    if len(sides) < 2 or node.lineno != node.end_lineno:
        return
    middle = source.lines[node.lineno - 1].encode()[left.end_col_offset : right.col_offset].decode()
    for index in ("[0]", "[1]"):
        for after_left, after_right in ((index, ""), ("", index), (index, index)):
            text = source.quote(left) + after_left + middle + source.quote(right) + after_right
            yield from source.replacing(node, text, "an index", MEDIUM)


def one_off(source: Source, node: Node) -> Iterator[Edit]:
    """An index, or a bound of a slice or a range, made one more or less."""
    parent = source.parents[node]
    is_index = isinstance(parent, ast.Subscript) and node is parent.slice
    is_bound = isinstance(parent, ast.Slice) or called_name(parent) == "range"
    if isinstance(parent, ast.Call) and node is parent.func:
        return
    if isinstance(parent, ast.Subscript) and is_a_dict(source, source.quote(parent.value)):
        return  # Nobody adds 1 to a key.
    if (is_index or is_bound) and isinstance(node, ast.Name | ast.Call):
        for change in ("+ 1", "- 1"):
            yield from source.replacing(node, f"{source.quote(node)} {change}", "a number", SMALL)


def is_a_dict(source: Source, name: str) -> bool:
    tables = [top for top in source.tree.body if isinstance(getattr(top, "value", None), ast.Dict)]
    return any(name in variables_of(table) for table in tables)


def other_names(source: Source, node: Node) -> Iterator[Edit]:
    function = source.function_around(node)
    if isinstance(node, ast.Name) and function:
        parent, variables = source.parents[node], variables_of(function)
        is_called = isinstance(parent, ast.Call) and node is parent.func
        is_family = isinstance(parent, ast.Attribute) and parent.attr.isupper()
        if node.id in variables or not (is_called or is_family):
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
        if isinstance(value, ast.Name | ast.Call) and not source.quote(value).isupper():
            for function in ("list", "sorted", "set"):
                text = f"{function}({source.quote(value)})"
                yield from source.replacing(value, text, "a call", LARGE)
