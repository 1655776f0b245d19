"""Edits that add or move lines, and edits to the constants and tables at the top of a file."""

import ast
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise

from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    SMALL,
    Edit,
    Source,
    block_of,
    end,
    globals_in,
    names_in,
    start,
    variables_of,
)
from dice_dojo.feedback.clues.value_edits import Wanted, other_constants, other_names, wanted_values

LOOPS = (ast.For, ast.While)
MISSING = "a missing line"


def block_edits(source: Source, lines: Container[int], wanted: Wanted) -> Iterator[Edit]:
    """For the statements on these lines, and for the tables that they use."""
    for node in source.nodes:
        if isinstance(node, ast.stmt) and node.lineno in lines and source.function_around(node):
            yield from missing_return(source, node, wanted)
            yield from missing_start(source, node, wanted)
            yield from moved_out_of_loop(source, node)
            yield from missing_else(source, node, wanted)
            yield from swapped_tests(source, node)
            yield from moved_lines(source, node)
    for table in tables_used(source, lines):
        yield from table_edits(source, table, wanted)


def adding_below(source: Source, node: ast.stmt, new: list[str], size: int) -> Edit:
    last = end(node)[0]
    added = [source.indent_of(node) + line for line in new]
    return Edit(last, "\n".join([source.lines[last - 1], *added]), MISSING, size)


def missing_return(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    function = source.parents[node]
    is_last = isinstance(function, ast.FunctionDef) and node is function.body[-1]
    if is_last and not isinstance(node, ast.Return | ast.Raise | ast.Pass):
        assert isinstance(function, ast.FunctionDef)
        for value in [*wanted.plain_answers, *variables_of(function)]:
            yield adding_below(source, node, [f"return {value}"], MEDIUM)


def missing_start(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    """A function lacks a variable's first value, or a case for an empty argument."""
    function = source.parents[node]
    if not isinstance(function, ast.FunctionDef):
        return
    if function.body.index(node) != (0 if ast.get_docstring(function) is None else 1):
        return
    indent, new = source.indent_of(node), []
    if wanted.unset in variables_of(function):
        new += [f"{wanted.unset} = {value}" for value in [*wanted.plain_answers, "0", "[]"]]
    for parameter, argument in zip(function.args.args, wanted.arguments, strict=False):
        if function.name == wanted.function and argument in ([], (), "", {}, 0):
            for value in wanted.plain_answers:
                new.append(f"if not {parameter.arg}:\n{indent * 2}return {value}")
    for text in new:
        yield Edit(node.lineno, f"{indent}{text}\n{source.lines[node.lineno - 1]}", MISSING, LARGE)


def missing_else(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    if isinstance(node, ast.If) and not node.orelse and source.is_elif(node):
        for value in wanted.plain_answers:
            yield adding_below(source, node, ["else:", f"    return {value}"], LARGE)


def swapped_tests(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """An `if` changes places with the next `if` or `elif`."""
    if not isinstance(node, ast.If) or not isinstance(node.body[-1], ast.Return | ast.Assign):
        return
    block = block_of(source, node)
    following = node.orelse or block[block.index(node) + 1 :]
    if not following or not isinstance(other := following[0], ast.If):
        return
    if other.col_offset != node.col_offset:
        return
    first = source.lines[node.lineno - 1 : other.lineno - 1]
    second = source.lines[other.lineno - 1 : end(other.body[-1])[0]]
    if source.is_elif(other) and not source.is_elif(node):
        first[0] = first[0].replace("if", "elif", 1)
        second[0] = second[0].replace("elif", "if", 1)
    span = node.lineno, end(other.body[-1])[0]
    yield Edit(node.lineno, "\n".join(second + first), "the order of two tests", MEDIUM, span)


def moved_out_of_loop(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """An assignment goes above the loop, or its last line or the `return` of an `else` below it."""
    if not isinstance(node, LOOPS):
        return
    if len(node.body) > 1:
        yield from source.moving(node.body[-1], node, SMALL)
    for inner in ast.walk(node):
        if isinstance(inner, ast.Assign) and not names_in(inner.value)[1:]:
            yield from above_the_loop(source, inner, node, MEDIUM)
        elif (
            isinstance(inner, ast.If) and inner.orelse and isinstance(inner.orelse[-1], ast.Return)
        ):
            yield from below_the_loop(source, inner.orelse[-1], node, MEDIUM)


def above_the_loop(source: Source, node: ast.stmt, loop: ast.stmt, size: int = 0) -> Iterator[Edit]:
    if node.lineno == node.end_lineno and len(block_of(source, node)) > 1:
        moved = source.indent_of(loop) + source.quote(node)
        text = "\n".join([moved, *source.lines[loop.lineno - 1 : node.lineno - 1]])
        yield Edit(node.lineno, text, "where the line stands", size, (loop.lineno, node.lineno))


def below_the_loop(source: Source, node: ast.stmt, loop: ast.stmt, size: int = 0) -> Iterator[Edit]:
    last = end(loop)[0]
    for goes_on in source.replacing(node, "continue", "where the line stands"):
        moved = source.indent_of(loop) + source.quote(node)
        text = "\n".join([goes_on.text, *source.lines[node.lineno : last], moved])
        yield Edit(node.lineno, text, "where the line stands", size, (node.lineno, last))


def moved_lines(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """The rest of a loop's body moves out of it, or the lines after a loop move in."""
    parent, block = source.parents[node], block_of(source, node)
    position = block.index(node)
    if position and isinstance(parent, LOOPS):
        yield from indented_like(source, block[position:], parent)
    if position and isinstance(before := block[position - 1], LOOPS):
        rest = [each for each in block[position:] if not isinstance(each, ast.Return)]
        yield from indented_like(source, rest, before.body[-1])


def indented_like(source: Source, statements: list[ast.stmt], other: ast.stmt) -> Iterator[Edit]:
    if not statements:
        return
    first, last = statements[0].lineno, end(statements[-1])[0]
    old, new = source.indent_of(statements[0]), source.indent_of(other)
    if first < last:
        moved = [new + line.removeprefix(old) for line in source.lines[first - 1 : last]]
        text = "\n".join(line.rstrip() for line in moved)
        yield Edit(first, text, "its indentation", MEDIUM, (first, last))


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


def table_edits(
    source: Source, table: ast.Assign | ast.AnnAssign, wanted: Wanted
) -> Iterator[Edit]:
    """They count as small: a wrong table is a likelier cause than a wrong use of a right one."""
    for node in ast.walk(table.value) if table.value else []:
        if isinstance(node, ast.expr) and not isinstance(node, ast.Name):
            edits = [
                *wanted_values(source, node, wanted),
                *other_constants(source, node),
                *other_names(source, node),
                *swapped_values(source, node),
            ]
            for edit in edits:
                yield replace(edit, about="a constant or a table", size=SMALL)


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
