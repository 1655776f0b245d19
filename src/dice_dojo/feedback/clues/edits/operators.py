"""Edits to operators and their operands."""

import ast
from collections.abc import Iterator

from dice_dojo.feedback.clues.source import (
    MIDDLING,
    SMALL,
    Edit,
    Placed,
    Source,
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


def other_operators(source: Source, node: Placed) -> Iterator[Edit]:
    places: list[tuple[Placed, ast.AST, Placed]] = []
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
        for other in OTHER_SIGNS.get(sign, []):
            yield from source.between(left, right, sign, other, about, SMALL)
        if isinstance(node, ast.AugAssign) and sign:
            yield from source.between(left, right, f"{sign}=", "=", about, MIDDLING)
        if sign == "*" and isinstance(left, ast.Constant):
            yield from source.between(left, right, sign, "**", about, SMALL)
    if isinstance(node, ast.Assign) and source.quote(node.value) not in ("True", "False"):
        yield from source.between(node.targets[-1], node.value, "=", "+=", about, SMALL)


def negations(source: Source, node: Placed) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp):
        yield from source.replacing(node, source.as_operand(node.operand), "a negation", SMALL)
    elif isinstance(node, ast.If | ast.While | ast.IfExp):
        has_other_edits = isinstance(node.test, ast.Compare | ast.UnaryOp)
        if not has_other_edits:
            negated = f"not {source.as_operand(node.test)}"
            yield from source.replacing(node.test, negated, "a negation", MIDDLING)


def other_operands(source: Source, node: Placed) -> Iterator[Edit]:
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
    yield Edit(node.lineno, source.with_text(*places, swapped), "an order", MIDDLING)
    if isinstance(node, ast.BinOp | ast.BoolOp):
        size = SMALL if isinstance(node, ast.BoolOp) else MIDDLING
        for kept in pair:
            yield from source.replacing(node, source.quote(kept), "a part too many", size)
