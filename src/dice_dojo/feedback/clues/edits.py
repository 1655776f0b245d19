"""Small edits to one line: those that undo a beginner's usual slips, or make one."""

import ast
from collections.abc import Container, Iterator

from dice_dojo.feedback.clues.source import (
    LARGE,
    MEDIUM,
    SMALL,
    Edit,
    Node,
    Source,
    block_of,
    called_name,
    end,
    source_of,
    start,
)
from dice_dojo.feedback.clues.value_edits import (
    Wanted,
    conversions,
    missing_factors,
    one_off,
    other_calls,
    other_constants,
    other_names,
    positions_and_items,
    variables_for_constants,
    wanted_values,
)

SIGNS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.And: "and",
    ast.Or: "or",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
OTHER_SIGNS = {
    "==": ["!=", ">=", "<=", ">", "<", "in"],
    "!=": ["==", ">", "<", "not in"],
    "<": ["<=", ">", ">=", "==", "!="],
    "<=": ["<", ">=", ">", "==", "!="],
    ">": [">=", "<", "<=", "==", "!="],
    ">=": [">", "<=", "<", "==", "!="],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
    "in": ["not in", "=="],
    "not in": ["in", "!="],
    "and": ["or"],
    "or": ["and"],
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["+", "//"],
    "/": ["//", "*"],
    "//": ["/", "%"],
    "%": ["//"],
    "**": ["*"],
    "^": ["**"],
    "&": ["and", "|"],
    "|": ["or", "&"],
}


def other_operators(source: Source, node: Node) -> Iterator[Edit]:
    places: list[tuple[Node, ast.AST, Node]] = []
    if isinstance(node, ast.Compare):
        places += zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
    elif isinstance(node, ast.BoolOp):
        places += zip(node.values, [node.op] * len(node.values), node.values[1:], strict=False)
    elif isinstance(node, ast.BinOp):
        places.append((node.left, node.op, node.right))
    elif isinstance(node, ast.AugAssign):
        places.append((node.target, node.op, node.value))
    about = "a comparison" if isinstance(node, ast.Compare) else "an operator"
    for left, operator, right in places:
        sign = SIGNS.get(type(operator), "")
        if isinstance(node, ast.Compare) and source.quote(left) == source.quote(right):
            continue  # Any other sign would only make it always true, or never.
        if isinstance(node, ast.BinOp) and sign in ("+", "-") and source.quote(right) == "1":
            yield from source.replacing(node, source.quote(left), "a number", SMALL)
        is_a_list = isinstance(left, ast.List) or called_name(left) in ("sorted", "list", "set")
        for other in OTHER_SIGNS.get(sign, []):
            if is_a_list and other.endswith("in"):
                continue
            yield from source.between(left, right, sign, other, about, SMALL)
        if isinstance(node, ast.AugAssign) and sign:
            yield from source.between(left, right, f"{sign}=", "=", about, MEDIUM)
        if sign == "*" and isinstance(left, ast.Constant):
            yield from source.between(left, right, sign, "**", about, SMALL)
    if isinstance(node, ast.Assign) and source.quote(node.value) not in ("True", "False"):
        yield from source.between(node.targets[-1], node.value, "=", "+=", about, SMALL)


def negations(source: Source, node: Node) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp):
        yield from source.replacing(
            node, source.as_operand(node.operand), "a `not` or a minus sign", SMALL
        )
    elif isinstance(node, ast.If | ast.While | ast.IfExp):
        has_other_edits = isinstance(node.test, ast.Compare | ast.UnaryOp)
        if isinstance(node.test, ast.Call | ast.Name):
            for test in ("> 0", "== 0"):
                text = f"{source.quote(node.test)} {test}"
                yield from source.replacing(node.test, text, "a comparison", LARGE)
        if not has_other_edits:
            negated = f"not {source.as_operand(node.test)}"
            yield from source.replacing(node.test, negated, "a `not` or a minus sign", MEDIUM)


def other_operands(source: Source, node: Node) -> Iterator[Edit]:
    """Two operands change places, or one of them goes."""
    if isinstance(node, ast.BinOp):
        pair = [node.left, node.right]
    elif isinstance(node, ast.BoolOp):
        pair = node.values
    elif isinstance(node, ast.IfExp):
        pair = [node.body, node.orelse]
    elif isinstance(node, ast.Call):
        pair = node.args
    elif isinstance(node, ast.Tuple):
        pair = node.elts
    else:
        return
    if len(pair) != 2 or node.lineno != node.end_lineno:
        return
    left, right = pair
    line = source.lines[node.lineno - 1].encode()
    gap = line[left.end_col_offset : right.col_offset].decode()
    swapped = source.quote(right) + gap + source.quote(left)
    places = (node.lineno, left.col_offset), (node.lineno, right.end_col_offset or 0)
    yield Edit(node.lineno, source.with_text(*places, swapped), "the order of two values", MEDIUM)
    if isinstance(node, ast.BinOp | ast.BoolOp):
        size = SMALL if isinstance(node, ast.BoolOp) else MEDIUM
        for kept in pair:
            yield from source.replacing(node, source.quote(kept), "a part that is not needed", size)


BLOCKS = (ast.If, ast.For, ast.While)


def other_brackets(source: Source, node: Node) -> Iterator[Edit]:
    """`a and (b or c)` for `a and b or c`, and likewise with other operators."""
    if isinstance(node, ast.BoolOp | ast.BinOp) and node.lineno == node.end_lineno:
        first, last = operands_of(node)[0], operands_of(node)[-1]
        groups = []
        while isinstance(first, type(node)):
            first = operands_of(first)[-1]
            groups.append((start(first), end(node)))
        if isinstance(last, type(node)) and end(last) == end(node):
            groups.append((start(node), end(operands_of(last)[0])))
        for left, right in groups:
            inside = source.lines[node.lineno - 1].encode()[left[1] : right[1]].decode()
            yield Edit(
                node.lineno, source.with_text(left, right, f"({inside})"), "missing brackets", SMALL
            )


def operands_of(node: ast.BoolOp | ast.BinOp) -> list[ast.expr]:
    return node.values if isinstance(node, ast.BoolOp) else [node.left, node.right]


def indentations(source: Source, node: Node) -> Iterator[Edit]:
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


def other_statements(source: Source, node: Node) -> Iterator[Edit]:
    if isinstance(node, ast.Break):
        yield from source.replacing(node, "continue", "a keyword", SMALL)
    elif isinstance(node, ast.Continue):
        yield from source.replacing(node, "break", "a keyword", SMALL)
    elif isinstance(node, ast.If):
        line, indent = source.lines[node.lineno - 1].lstrip(), source.indent_of(node)
        other = line.removeprefix("el") if line.startswith("elif") else f"el{line}"
        yield Edit(node.lineno, indent + other, "a keyword", MEDIUM)
        if not isinstance(node.body[-1], ast.Return | ast.Raise):  # Or it would never loop.
            yield Edit(node.lineno, indent + line.replace("if", "while", 1), "a keyword", LARGE)
    elif isinstance(node, ast.Expr):
        value = node.value
        if isinstance(value, ast.Constant):
            return  # A docstring.
        if isinstance(value, ast.Call) and called_name(value) == "print" and value.args:
            value = value.args[-1]
        if node is block_of(source, node)[-1] and called_name(value) != "print":
            yield from source.replacing(
                node, f"return {source.quote(value)}", "a missing `return`", SMALL
            )
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Raise):
        yield from source.replacing(node, "pass", "a line that is not needed", LARGE)


KINDS = (
    other_operators,
    other_constants,
    one_off,
    negations,
    other_brackets,
    other_calls,
    indentations,
    other_statements,
    other_operands,
    other_names,
    positions_and_items,
    variables_for_constants,
    missing_factors,
    conversions,
)


def one_line_edits(
    text: str, lines: Container[int] | None = None, wanted: Wanted | None = None
) -> list[Edit]:
    """The edits to these lines, or to all in functions, smallest first. A few may not compile."""
    source = source_of(text)
    given: list[Edit] = []
    found: list[Edit] = []
    for node in source.nodes:
        if (lines is None or node.lineno in lines) and is_run_by_a_call(source, node):
            given += wanted_values(source, node, wanted or Wanted())
            for kind in KINDS:
                found += kind(source, node)
    distinct: dict[tuple[int, str], Edit] = {}
    for edit in sorted(given + found, key=lambda edit: edit.size):
        if edit.text != source.lines[edit.line - 1]:
            distinct.setdefault((edit.line, edit.text), edit)
    return list(distinct.values())


def is_run_by_a_call(source: Source, node: Node) -> bool:
    """Whether it is in a function's body. Annotations and the parts of an f-string are left out."""
    inner: ast.AST = node
    for outer in source.around(node):
        if isinstance(outer, ast.JoinedStr):
            return False
        if isinstance(outer, ast.AnnAssign) and inner is outer.annotation:
            return False
        if isinstance(outer, ast.FunctionDef):
            return inner in outer.body
        if isinstance(outer, ast.Lambda):
            return inner is outer.body
        inner = outer
    return False
