"""Edits to the constants and tables at the top of a file."""

import ast
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise

from dice_dojo.feedback.clues.source import (
    SMALL,
    Edit,
    Source,
    end,
    globals_in,
    start,
    variables_of,
    with_edits,
)
from dice_dojo.feedback.clues.value_edits import Wanted, other_constants, other_names, wanted_values

A_TABLE, CHANGED_VALUE = "a constant or a table", "a value that was changed"


def table_edits(source: Source, lines: Container[int], wanted: Wanted) -> Iterator[Edit]:
    """They count as small: a wrong table is a likelier cause than a wrong use of a right one."""
    values = [table.value for table in tables_used(source, lines) if table.value]
    for node in (node for value in values for node in ast.walk(value)):
        if isinstance(node, ast.expr) and not isinstance(node, ast.Name):
            edits = [
                *wanted_values(source, node, wanted),
                *other_constants(source, node),
                *other_names(source, node),
                *swapped_values(source, node),
                *other_lengths(source, node),
                *all_one_off(source, node),
            ]
            for edit in edits:
                yield replace(edit, about=A_TABLE, size=SMALL)


def tables_used(source: Source, lines: Container[int]) -> list[ast.Assign | ast.AnnAssign]:
    """The assignments outside all functions whose names are read on these lines."""
    read = set()
    for node in source.nodes:
        if isinstance(node, ast.Name) and node.lineno in lines:
            function = source.function_around(node)
            if function and node.id in globals_in(function):
                read.add(node.id)
    tables = [node for node in source.tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    return [table for table in tables if read.intersection(variables_of(table))]


def other_lengths(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A list of numbers loses its first or last item, or has one more there."""
    if not isinstance(node, ast.List | ast.Tuple | ast.Set):
        return
    items = [source.quote(each) for each in node.elts]
    if len(items) < 2 or not all(item.isdecimal() for item in items):
        return
    opening, closing = source.quote(node)[0], source.quote(node)[-1]
    longer = [[*items, items[-1]], [*items, str(int(items[-1]) + 1)], ["0", *items]]
    for new in [items[1:], items[:-1], *longer] if opening in "([{" else []:
        yield from source.replacing(node, opening + ", ".join(new) + closing, "a table")


def all_one_off(source: Source, node: ast.expr) -> Iterator[Edit]:
    """Each number of a dict is one more, or one less."""
    if not isinstance(node, ast.Dict):
        return
    for parts in ([key for key in node.keys if key], node.values):
        numbers = [each for each in parts if source.quote(each).isdecimal()]
        for step in (1, -1) if len(numbers) == len(parts) > 1 else ():
            lines = source.lines.copy()
            for number in reversed(numbers):  # From the right, so that columns stay true.
                line, new = lines[number.lineno - 1].encode(), int(source.quote(number)) + step
                before, after = line[: start(number)[1]].decode(), line[end(number)[1] :].decode()
                lines[number.lineno - 1] = f"{before}{new}{after}"
            span = first, last = numbers[0].lineno, numbers[-1].lineno
            yield Edit(first, "\n".join(lines[first - 1 : last]), "a table", span=span)


def restored_values(source: Source, stub: Source) -> Iterator[Edit]:
    """The edit that gives each constant in a class the value that it has in the stub."""
    given, edits = class_constants(stub), list[Edit]()
    for name, value in class_constants(source).items():
        if name in given and ast.dump(value) != ast.dump(given[name]):
            edits += source.replacing(value, stub.quote(given[name]), CHANGED_VALUE)
    if edits:
        span = first, last = edits[0].line, edits[-1].line
        lines = with_edits(source.text, edits).split("\n")[first - 1 : last]
        yield Edit(first, "\n".join(lines), CHANGED_VALUE, span=span)


def class_constants(source: Source) -> dict[str, ast.expr]:
    classes = [top for top in source.tree.body if isinstance(top, ast.ClassDef)]
    return {
        f"{owner.name}.{source.quote(line.targets[0])}": line.value
        for owner in classes
        for line in owner.body
        if isinstance(line, ast.Assign)
    }


def swapped_values(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Dict | ast.List | ast.Tuple):
        return
    for one, other in pairwise(node.values if isinstance(node, ast.Dict) else node.elts):
        if one.lineno == one.end_lineno and other.lineno == other.end_lineno:
            lines = source.lines[one.lineno - 1 : other.lineno]
            lines[-1] = source.with_text(start(other), end(other), source.quote(one))
            first = lines[0].encode()
            before, after = first[: start(one)[1]].decode(), first[end(one)[1] :].decode()
            lines[0] = before + source.quote(other) + after
            yield Edit(
                one.lineno,
                "\n".join(lines),
                "the order of two values",
                SMALL,
                (one.lineno, other.lineno),
            )
