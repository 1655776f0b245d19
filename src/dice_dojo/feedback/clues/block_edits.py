"""Edits that add or move lines."""

import ast
from collections.abc import Container, Iterator

from dice_dojo.feedback.clues.edits import indentations
from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    SMALL,
    Edit,
    Source,
    block_of,
    end,
    names_in,
    variables_of,
)
from dice_dojo.feedback.clues.value_edits import Wanted

LOOPS = (ast.For, ast.While)
PLAIN = (ast.Assign, ast.AugAssign, ast.Expr)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
MISSING_ABOVE, MISSING_BELOW = "a missing line above it", "a missing line below it"


def block_edits(source: Source, lines: Container[int], wanted: Wanted) -> Iterator[Edit]:
    """For the statements on these lines. One that follows them may be only badly indented."""
    for node in source.nodes:
        if not isinstance(node, ast.stmt) or not source.function_around(node):
            continue
        if any(isinstance(each, LOOPS) and each.lineno in lines for each in source.around(node)):
            yield from moved_out_of_block(source, node)
        if any(each.lineno in lines for each in block_of(source, node)):
            yield from moved_into_loop(source, node)
            yield from indentations(source, node)
        if node.lineno in lines:
            yield from missing_return(source, node, wanted)
            yield from missing_start(source, node, wanted)
            yield from moved_out_of_loop(source, node)
            yield from missing_else(source, node, wanted)
            yield from swapped_tests(source, node)
            yield from swapped_lines(source, node)
            yield from missing_in_loop(source, node, lines)


def adding_below(source: Source, node: ast.stmt, new: list[str], size: int) -> Edit:
    last = end(node)[0]
    added = [source.indent_of(node) + line for line in new]
    return Edit(last, "\n".join([source.lines[last - 1], *added]), MISSING_BELOW, size)


def adding_above(source: Source, node: ast.stmt, new: list[str], size: int) -> Edit:
    added = [source.indent_of(node) + line for line in new]
    return Edit(
        node.lineno, "\n".join([*added, source.lines[node.lineno - 1]]), MISSING_ABOVE, size
    )


def missing_return(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    """At the end of a function, or of a branch that ends with a search in a loop."""
    parent, function = source.parents[node], source.function_around(node)
    if function is None or node is not block_of(source, node)[-1]:
        return
    if parent is function and not isinstance(node, ast.Return | ast.Raise | ast.Pass):
        for value in [*wanted.plain_answers, *variables_of(function)]:
            yield adding_below(source, node, [f"return {value}"], MEDIUM)
    elif isinstance(parent, ast.If) and isinstance(node, LOOPS) and wanted.actual is None:
        for value in wanted.plain_answers:
            yield adding_below(source, node, [f"return {value}"], SMALL)


def missing_start(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    """A function lacks a variable's first value, or a case for an empty argument."""
    function = source.parents[node]
    if not isinstance(function, ast.FunctionDef):
        return
    if function.body.index(node) != (0 if ast.get_docstring(function) is None else 1):
        return
    if wanted.unset in variables_of(function):
        for value in [*wanted.plain_answers, "0", "[]"]:
            yield adding_above(source, node, [f"{wanted.unset} = {value}"], LARGE)
    for parameter, argument in zip(function.args.args, wanted.arguments, strict=False):
        if function.name == wanted.function and argument in ([], (), "", {}, 0):
            for value in wanted.plain_answers:
                case = [f"if not {parameter.arg}:", f"{source.indent_of(node)}return {value}"]
                yield adding_above(source, node, case, LARGE)


def missing_else(source: Source, node: ast.stmt, wanted: Wanted) -> Iterator[Edit]:
    if isinstance(node, ast.If) and not node.orelse and source.is_elif(node):
        for value in wanted.plain_answers:
            yield adding_below(source, node, ["else:", f"    return {value}"], LARGE)


def missing_in_loop(source: Source, node: ast.stmt, lines: Container[int]) -> Iterator[Edit]:
    """A loop does not start a variable again, or one of its branches does not update one."""
    function = source.function_around(node)
    if not isinstance(node, LOOPS) or function is None:
        return
    starts = [
        each
        for each in ast.walk(function)
        if isinstance(each, ast.Assign) and each.lineno < node.lineno
        if source.quote(each.targets[0]) in names_in(node)
    ]
    for each in starts:
        if source.quote(each.targets[0]) in variables_of(node):
            yield adding_above(source, node.body[0], [source.quote(each)], MEDIUM)
    updates = dict.fromkeys(text for each in starts for text in updates_for(source, each, node))
    for part in ast.walk(node):
        for block in [part.body, part.orelse] if isinstance(part, (*LOOPS, ast.If)) else []:
            if block and block[0].lineno in lines and not isinstance(block[-1], JUMPS):
                yield from (adding_below(source, block[-1], [text], MEDIUM) for text in updates)


def updates_for(source: Source, first: ast.Assign, loop: ast.For | ast.While) -> list[str]:
    """Lines that could give a new value to a variable that was set above a loop."""
    name, inside = source.quote(first.targets[0]), list(ast.walk(loop))
    if name in variables_of(loop):
        steps = [each for each in inside if isinstance(each, ast.Assign | ast.AugAssign)]
        return [source.quote(each) for each in steps if variables_of(each) == [name]]
    items = names_in(loop.target) if isinstance(loop, ast.For) else []
    items += [source.quote(each) for each in inside if isinstance(each, ast.Subscript)]
    if source.quote(first.value) == "[]":
        return [source.quote(first), *(f"{name}.append({item})" for item in items)]
    return [f"{name} += 1", f"{name} -= 1", *(f"{name} = {item}" for item in items)]


def swapped_lines(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """A plain statement changes places with the next, if the two have a variable in common."""
    block = block_of(source, node)
    for other in block[block.index(node) + 1 :][:1]:
        are_plain = isinstance(node, PLAIN) and isinstance(other, PLAIN)
        are_neighbours = node.lineno == end(node)[0] == other.lineno - 1 == end(other)[0] - 1
        if are_plain and are_neighbours and set(names_in(node)).intersection(names_in(other)):
            text = f"{source.lines[other.lineno - 1]}\n{source.lines[node.lineno - 1]}"
            span = node.lineno, other.lineno
            yield Edit(node.lineno, text, "the order of two lines", MEDIUM, span)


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
    """An assignment goes above the loop, or the `return` of an `else` below it."""
    if not isinstance(node, LOOPS):
        return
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


def moved_out_of_block(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """The rest of a block is indented less, by one level or by more."""
    block = block_of(source, node)
    position = block.index(node)
    for outer in source.around(node) if position else []:
        if not isinstance(outer, ast.For | ast.While | ast.If) or end(outer) != end(block[-1]):
            break
        yield from indented_like(source, block[position:], outer)


def moved_into_loop(source: Source, node: ast.stmt) -> Iterator[Edit]:
    block = block_of(source, node)
    position = block.index(node)
    if position and isinstance(before := block[position - 1], LOOPS):
        rest = [each for each in block[position:] if not isinstance(each, ast.Return)]
        yield from indented_like(source, rest, before.body[-1])


def indented_like(source: Source, statements: list[ast.stmt], other: ast.stmt) -> Iterator[Edit]:
    if not statements:
        return
    first, last = statements[0].lineno, end(statements[-1])[0]
    old, new = source.indent_of(statements[0]), source.indent_of(other)
    moved = [new + line.removeprefix(old) for line in source.lines[first - 1 : last]]
    text = "\n".join(line.rstrip() for line in moved)
    yield Edit(first, text, "its indentation", SMALL if first == last else MEDIUM, (first, last))
