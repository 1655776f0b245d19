"""Small edits to one line: those that undo a beginner's usual slips, or make one."""

import ast
from collections.abc import Container, Iterator

from dice_dojo.feedback.clues.source import Edit, Placed, Source, called_name, variables_of

SMALL, MIDDLING, LARGE = 1, 2, 3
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
BLOCKS = (ast.If, ast.For, ast.While)


def one_line_edits(text: str, lines: Container[int] | None = None) -> list[Edit]:
    """The edits to these lines, or to all in functions, smallest first. A few may not compile."""
    source = Source(text)
    found: list[Edit] = []
    for node in source.nodes:
        if (lines is None or node.lineno in lines) and is_run_by_a_call(source, node):
            for kind in KINDS:
                found += kind(source, node)
    distinct: dict[tuple[int, str], Edit] = {}
    for edit in sorted(found, key=lambda edit: edit.size):
        if edit.text != source.lines[edit.line - 1]:
            distinct.setdefault((edit.line, edit.text), edit)
    return list(distinct.values())


def is_run_by_a_call(source: Source, node: Placed) -> bool:
    """Whether it is in a function's body. Its signature and the parts of an f-string are not."""
    inner: ast.AST = node
    for outer in source.around(node):
        if isinstance(outer, ast.JoinedStr):
            return False
        if isinstance(outer, ast.FunctionDef):
            return inner in outer.body
        if isinstance(outer, ast.Lambda):
            return inner is outer.body
        inner = outer
    return False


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
        for other in OTHER_SIGNS.get(sign, []):
            yield from source.between(left, right, sign, other, about, SMALL)
        if isinstance(node, ast.AugAssign) and sign:
            yield from source.between(left, right, f"{sign}=", "=", about, SMALL)
        if sign == "*" and isinstance(left, ast.Constant):
            yield from source.between(left, right, sign, "**", about, SMALL)
    if isinstance(node, ast.Assign):
        yield from source.between(node.targets[-1], node.value, "=", "+=", about, SMALL)


def other_constants(source: Source, node: Placed) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant):
        return
    if isinstance(node.value, bool):
        yield from source.replacing(node, str(not node.value), "True or False", SMALL)
    elif isinstance(node.value, int):
        for near in (node.value + 1, node.value - 1):
            yield from source.replacing(node, str(near), "a number", SMALL)
        if node.value >= 10:
            for scaled in (node.value * 10, node.value // 10):
                yield from source.replacing(node, str(scaled), "a number", MIDDLING)


def one_off(source: Source, node: Placed) -> Iterator[Edit]:
    """An index, or a bound of a slice or a range, made one more or less."""
    parent = source.parents[node]
    is_index = isinstance(parent, ast.Subscript) and node is parent.slice
    is_bound = isinstance(parent, ast.Slice) or called_name(parent) == "range"
    if isinstance(parent, ast.Call) and node is parent.func:
        return
    if (is_index or is_bound) and isinstance(node, ast.Name | ast.Call):
        for change in ("+ 1", "- 1"):
            yield from source.replacing(node, f"{source.quote(node)} {change}", "a number", SMALL)


def negations(source: Source, node: Placed) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp):
        yield from source.replacing(node, operand(source, node.operand), "a negation", SMALL)
    elif isinstance(node, ast.If | ast.While | ast.IfExp):
        has_other_edits = isinstance(node.test, ast.Compare | ast.UnaryOp)
        if not has_other_edits:
            negated = f"not {operand(source, node.test)}"
            yield from source.replacing(node.test, negated, "a negation", MIDDLING)


def other_names(source: Source, node: Placed) -> Iterator[Edit]:
    function = source.function_around(node)
    if isinstance(node, ast.Name) and function:
        parent, variables = source.parents[node], variables_of(function)
        is_called = isinstance(parent, ast.Call) and node is parent.func
        if (not is_called and not isinstance(parent, ast.Attribute)) or node.id in variables:
            for name in variables:
                yield from source.replacing(node, name, "a name", MIDDLING)
    elif isinstance(node, ast.Attribute) and node.attr.isupper():
        for member in members_of(source, source.quote(node.value)):
            yield from source.replacing(node, member, "a name", MIDDLING)


def members_of(source: Source, family: str) -> Iterator[str]:
    """The constants of a class, in full, that the file defines or uses."""
    for node in source.nodes:
        if isinstance(node, ast.Attribute) and source.quote(node.value) == family:
            yield f"{family}.{node.attr}"
        elif isinstance(node, ast.ClassDef) and node.name == family:
            for line in node.body:
                if isinstance(line, ast.Assign):
                    yield f"{family}.{source.quote(line.targets[0])}"


def other_calls(source: Source, node: Placed) -> Iterator[Edit]:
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
        yield from source.replacing(node, operand(source, node.args[0]), "a call", MIDDLING)


def conversions(source: Source, node: Placed) -> Iterator[Edit]:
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
        for kept in pair:
            yield from source.replacing(node, source.quote(kept), "a part too many", MIDDLING)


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
    elif isinstance(node, ast.Expr):
        value = node.value
        if isinstance(value, ast.Constant):
            return  # A docstring.
        if isinstance(value, ast.Call) and called_name(value) == "print" and value.args:
            value = value.args[-1]
        yield from source.replacing(node, f"return {source.quote(value)}", "a return", SMALL)
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Raise):
        yield from source.replacing(node, "pass", "a statement too many", LARGE)


def block_of(source: Source, node: ast.stmt) -> list[ast.stmt]:
    """The statement, with those before and after it at its level."""
    fields = ast.iter_fields(source.parents[node])
    return next(value for _, value in fields if isinstance(value, list) and node in value)


def operand(source: Source, node: ast.expr) -> str:
    """The node's text, in brackets if an operator beside it could split it."""
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.Compare):
        return f"({source.quote(node)})"
    return source.quote(node)


KINDS = (
    other_operators,
    other_constants,
    one_off,
    negations,
    other_calls,
    indentations,
    other_statements,
    other_operands,
    other_names,
    conversions,
)
