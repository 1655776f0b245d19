"""A few remarks on code that already passes. They never touch a mark."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise, zip_longest

from dice_dojo.core.program import Program, parse
from dice_dojo.feedback.blocks import Block, prose

MOST = 3
LEAST_COPIES = 4  # Two or three branches that look alike often read best as they are.
Remark = tuple[int, str]  # A line, and what there is to say about it.


def remarks_on(program: Program) -> list[Block]:
    """At most one of each kind, the most useful first."""
    found = []
    for find in (near_copies, unused_variables, spelt_out_truth, unreached_lines, counted_loops):
        for piece in program.pieces:
            if remark := min(find(parse(piece.text)), default=None):
                line, text = remark
                found.append(prose(f"{piece.label}, line {line}: {text}"))
                break
    return found[:MOST]


def near_copies(tree: ast.Module) -> Iterator[Remark]:
    """Branches of one function that differ only in their constants."""
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef):
            continue
        lines_by_shape = defaultdict(list)
        for node in ast.walk(function):
            if isinstance(node, ast.If) and does_work(node.body):
                lines_by_shape[shape(node.test, *node.body)].append(node.lineno)
        for lines in lines_by_shape.values():
            if len(lines) >= LEAST_COPIES:
                text = f"this branch and {len(lines) - 1} more differ only in their values."
                yield min(lines), f"{text} Could one branch, or a small function, do for all?"


def does_work(body: list[ast.stmt]) -> bool:
    """A list of cases that each only name their answer is as plain as a table."""
    nodes = (node for statement in body for node in ast.walk(statement))
    return any(isinstance(node, ast.Call | ast.BinOp | ast.For | ast.AugAssign) for node in nodes)


def shape(*nodes: ast.AST) -> tuple[str, ...]:
    return tuple(ast.dump(WithoutConstants().visit(deepcopy(node))) for node in nodes)


class WithoutConstants(ast.NodeTransformer):
    """Blanks out literals, and names such as `FOURS` and `Category.FOURS`."""

    def visit(self, node: ast.AST) -> ast.AST:
        name = getattr(node, "id", None) or getattr(node, "attr", "")
        if isinstance(node, ast.Constant) or name.isupper():
            return ast.Constant(None)
        return self.generic_visit(node)


def unused_variables(tree: ast.Module) -> Iterator[Remark]:
    from pyflakes.checker import Checker
    from pyflakes.messages import UnusedVariable

    for message in Checker(deepcopy(tree)).messages:  # It writes on the tree, which is shared.
        if isinstance(message, UnusedVariable):
            [name] = message.message_args
            yield message.lineno, f"`{name}` is given a value that is never used."


def spelt_out_truth(tree: ast.Module) -> Iterator[Remark]:
    """`if x == y: return True`, with `return False` in its else or on the next line."""
    for body in bodies(tree):
        for node, following in zip_longest(body, body[1:]):
            if not (isinstance(node, ast.If) and is_true_or_false(node.test)):
                continue
            otherwise = node.orelse[0] if node.orelse else following
            if otherwise and returns(node.body[0], True) and returns(otherwise, False):
                test = ast.unparse(node.test)
                yield node.lineno, f"the test is already True or False. Write `return {test}`."


def is_true_or_false(test: ast.expr) -> bool:
    if isinstance(test, ast.BoolOp):
        return all(map(is_true_or_false, test.values))
    return isinstance(test, ast.Compare)


def returns(node: ast.stmt, truth: bool) -> bool:
    return isinstance(node, ast.Return) and ast.unparse(node) == f"return {truth}"


def unreached_lines(tree: ast.Module) -> Iterator[Remark]:
    for body in bodies(tree):
        for node, following in pairwise(body):
            if isinstance(node, ast.Return):
                yield following.lineno, "this line never runs, as it comes after a `return`."


def counted_loops(tree: ast.Module) -> Iterator[Remark]:
    """`for i in range(len(dice))`, where `i` serves only to read `dice[i]`."""
    for loop in ast.walk(tree):
        match loop:
            case ast.For(
                target=ast.Name(index),
                iter=ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [ast.Name(items)])]),
            ):
                inside = [node for statement in loop.body for node in ast.walk(statement)]
                names = [node.id for node in inside if isinstance(node, ast.Name)]
                reads = sum(is_read(node, f"{items}[{index}]") for node in inside)
                if reads and names.count(index) == names.count(items) == reads:
                    text = f"`{index}` serves only to read `{items}[{index}]`."
                    yield loop.lineno, f"{text} Loop over the items: `for item in {items}:`"


def is_read(node: ast.AST, text: str) -> bool:
    if not isinstance(node, ast.Subscript):
        return False
    return isinstance(node.ctx, ast.Load) and ast.unparse(node) == text


def bodies(tree: ast.Module) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.If | ast.For | ast.While):
            yield node.body
        if isinstance(node, ast.If):
            yield node.orelse
