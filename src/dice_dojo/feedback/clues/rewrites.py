"""More edits to one line, which only the search for a repair tries.

The edits of `one_line_edits` also make the mutants that students' tests are marked on. A new kind
there would change those marks, so it goes here.
"""

import ast
from collections.abc import Container, Iterator

from dice_dojo.feedback.clues.edits import is_run_by_a_call
from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    Edit,
    Node,
    Source,
    called_name,
    names_in,
    variables_of,
)


def rewrites(source: Source, lines: Container[int]) -> Iterator[Edit]:
    for node in source.nodes:
        if node.lineno in lines and is_run_by_a_call(source, node):
            for kind in KINDS:
                yield from kind(source, node)


def counted_from_zero(source: Source, node: Node) -> Iterator[Edit]:
    """A loop's variable is a position, and is used as if it counted from 1, or the reverse."""
    parent = source.parents[node]
    is_used = isinstance(parent, ast.BinOp | ast.Return | ast.Assign | ast.Compare | ast.Call)
    if not is_used or not isinstance(node, ast.Name) or not isinstance(node.ctx, ast.Load):
        return
    if node.id in positions_around(source, node):
        for text in (f"{node.id} + 1", f"{node.id} - 1"):
            operand = f"({text})" if isinstance(parent, ast.BinOp) else text
            yield from source.replacing(node, operand, "a number", MEDIUM)


def positions_around(source: Source, node: Node) -> set[str]:
    """The variables that the loops around a node count with, or use as an index."""
    found = set()
    for loop in source.around(node):
        if isinstance(loop, ast.For) and called_name(loop.iter) in ("range", "enumerate"):
            found.update(names_in(loop.target)[:1])
        elif isinstance(loop, ast.While):
            items = [each for each in ast.walk(loop) if isinstance(each, ast.Subscript)]
            found.update(source.quote(item.slice) for item in items)
    return found


def other_calculations(source: Source, node: Node) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        yield from source.between(node.left, node.right, "*", "**", "an operator", MEDIUM)
    if not isinstance(node, ast.Return | ast.AugAssign) or node.value is None:
        return
    value = node.value
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Gt | ast.Lt):
        difference = f"{source.as_operand(value.left)} - {source.as_operand(value.comparators[0])}"
        yield from source.replacing(value, difference, "a calculation", MEDIUM)
    if isinstance(value, ast.Constant) and type(value.value) is int and value.value > 1:
        for count in counts_in(source, node):
            yield from source.replacing(value, f"{value.value} * {count}", "a calculation", LARGE)


def counts_in(source: Source, node: Node) -> list[str]:
    """Such as `counts[face]` or `dice.count(face)`, anywhere in the same function."""
    function = source.function_around(node)
    parts = [each for each in ast.walk(function or node) if isinstance(each, ast.expr)]
    counts = [p for p in parts if isinstance(p, ast.Subscript) or called_name(p) == ".count"]
    return list(dict.fromkeys(map(source.quote, counts)))


def number_that_was_tested(source: Source, node: Node) -> Iterator[Edit]:
    """`face * 4` for `face * count`, below `if count >= 4:`."""
    if not isinstance(node, ast.Name) or not isinstance(source.parents[node], ast.BinOp):
        return
    for outer in source.around(node):
        test = outer.test if isinstance(outer, ast.If | ast.IfExp) else None
        if isinstance(test, ast.Compare) and source.quote(test.left) == node.id:
            yield from source.replacing(node, source.quote(test.comparators[0]), "a name", MEDIUM)


def variable_for_an_item(source: Source, node: Node) -> Iterator[Edit]:
    """`die` for `dice[die]`, and `best` for `dice[0]`."""
    function = source.function_around(node)
    if function and isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        for name in variables_of(function):
            size = MEDIUM if name == source.quote(node.slice) else LARGE
            yield from source.replacing(node, name, "an index", size)


def other_containers(source: Source, node: Node) -> Iterator[Edit]:
    if not isinstance(node, ast.Assign | ast.Return) or node.value is None:
        return
    text = source.quote(node.value)
    if text in ("()", "{}"):
        yield from source.replacing(node.value, "[]", "the kind of brackets", MEDIUM)
    elif isinstance(node.value, ast.Name | ast.Constant) or text == "[]":
        yield from source.replacing(node.value, f"[{text}]", "missing brackets", LARGE)


def other_ways_to_call(source: Source, node: Node) -> Iterator[Edit]:
    is_a_statement = isinstance(source.parents[node], ast.Expr)
    if isinstance(node, ast.Subscript) and is_a_statement:
        call = f"{source.quote(node.value)}({source.quote(node.slice)})"
        yield from source.replacing(node, call, "the kind of brackets", MEDIUM)
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[-1], ast.Lambda):
        key = node.args[-1]
        yield from source.replacing(key, f"key={source.quote(key)}", "a call", MEDIUM)
    if isinstance(node, ast.Call) and called_name(node) == ".append" and is_a_statement:
        owner = source.quote(node.func).removesuffix(".append")
        items = ", ".join(map(source.quote, node.args))
        yield from source.replacing(node, f"{owner} = [{items}]", "a call", LARGE)


def other_loops(source: Source, node: Node) -> Iterator[Edit]:
    """A loop goes the other way, or a comprehension takes other items."""
    generators = getattr(node, "generators", [])
    for loop in [node] if isinstance(node, ast.For) else generators:
        backwards = f"reversed({source.quote(loop.iter)})"
        yield from source.replacing(loop.iter, backwards, "the order of a loop", MEDIUM)
    for generator in generators:
        distinct = f"set({source.quote(generator.iter)})"
        yield from source.replacing(generator.iter, distinct, "a call", LARGE)
    for test in (test for generator in generators for test in generator.ifs):
        if not isinstance(test, ast.Compare | ast.UnaryOp):
            yield from source.replacing(test, f"not {source.as_operand(test)}", "a `not`", MEDIUM)


def other_orders(source: Source, node: Node) -> Iterator[Edit]:
    """A list is sorted with its highest first, or one part of a sort key is turned round."""
    parent = source.parents[node]
    is_a_list = isinstance(node, ast.ListComp) or called_name(node) == "list"
    if is_a_list and isinstance(parent, ast.Assign | ast.Return):
        for text in ("sorted({})", "sorted({}, reverse=True)"):
            yield from source.replacing(node, text.format(source.quote(node)), "a call", LARGE)
    if isinstance(node, ast.Lambda):
        for part in node.body.elts if isinstance(node.body, ast.Tuple) else [node.body]:
            yield from source.replacing(part, f"-{source.as_operand(part)}", "a minus sign", MEDIUM)


def earlier_finding_kept(source: Source, node: Node) -> Iterator[Edit]:
    """`found = found or test`, where each round of a loop forgets the rounds before it."""
    is_in_a_loop = any(isinstance(each, ast.For | ast.While) for each in source.around(node))
    if not is_in_a_loop or not isinstance(node, ast.Assign):
        return
    if isinstance(node.value, ast.Call | ast.Compare):
        for word in ("or", "and"):
            text = f"{source.quote(node.targets[0])} {word} {source.quote(node.value)}"
            yield from source.replacing(node.value, text, "a value that is lost", LARGE)


KINDS = (
    counted_from_zero,
    other_calculations,
    number_that_was_tested,
    variable_for_an_item,
    other_containers,
    other_ways_to_call,
    other_loops,
    other_orders,
    earlier_finding_kept,
)
