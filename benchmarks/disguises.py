"""Disguise a program in the ways that a student might, to test the search for look-alikes."""

import ast
import builtins
from random import Random

KEPT = {*dir(builtins), "score", "Category", "self"}
MIRROR = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
CATEGORIES = (
    "ONES TWOS THREES FOURS FIVES SIXES "
    "FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT BIG_STRAIGHT YACHT CHOICE"
)
PADDING = """
def describe(roll):
    parts = [f"{n}: {roll.count(n)}" for n in range(1, {top}) if n in roll]
    return ", ".join(parts[:{top}])
"""
# The chance that each place which can be rewritten is.
LEVELS = {"renamed and reordered": 0.0, "a quarter rewritten": 0.25, "half rewritten": 0.5}


def disguise(source: str, chance: float, random: Random) -> str:
    tree = ast.parse(source + PADDING.replace("{top}", str(random.randint(7, 99))))
    rename(tree, random)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef):
            shuffle_runs(node.body, random)
    return ast.unparse(ast.fix_missing_locations(Rewriter(chance, random).visit(tree)))


def rename(tree: ast.Module, random: Random) -> None:
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}
    nodes = [(node, fields[type(node)]) for node in ast.walk(tree) if type(node) in fields]
    bound = {getattr(n, f) for n, f in nodes if not isinstance(getattr(n, "ctx", None), ast.Load)}
    by_spelling = {getattr(n, "attr", None) for n in ast.walk(tree)}
    by_spelling |= {n.arg for n in ast.walk(tree) if isinstance(n, ast.keyword)}
    free = sorted(bound - KEPT - set(CATEGORIES.split()) - by_spelling)
    new = {name: f"n{number}_{random.randrange(999)}" for number, name in enumerate(free)}
    for node, field in nodes:
        setattr(node, field, new.get(getattr(node, field), getattr(node, field)))


def is_movable(node: ast.stmt) -> bool:
    """A function, or the branch for one category."""
    if isinstance(node, ast.If) and not node.orelse and isinstance(node.test, ast.Compare):
        named = ast.unparse(node.test.comparators[0]).removeprefix("Category.")
        return isinstance(node.test.ops[0], ast.Eq | ast.Is) and named in CATEGORIES.split()
    return isinstance(node, ast.FunctionDef)


def shuffle_runs(body: list[ast.stmt], random: Random) -> None:
    start = 0
    for end in range(len(body) + 1):
        if end == len(body) or not is_movable(body[end]):
            body[start:end] = random.sample(body[start:end], end - start)
            start = end + 1


class Rewriter(ast.NodeTransformer):
    def __init__(self, chance: float, random: Random) -> None:
        self.chance, self.random = chance, random

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if self.random.random() >= self.chance:
            return node
        return self.rewritten(node)

    def rewritten(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        code, spare = ast.unparse, f"spare_{self.random.randrange(10**6)}"
        match node:
            case ast.Compare(left=a, ops=[ast.GtE()], comparators=[ast.Constant(value=int(n))]):
                return ast.Compare(a, [ast.Gt()], [ast.Constant(n - 1)])
            case ast.Compare(left=a, ops=[op], comparators=[b]) if type(op) in MIRROR:
                return ast.Compare(b, [MIRROR[type(op)]()], [a])
            case ast.BinOp(left=a, op=ast.Mult(), right=b):
                return ast.BinOp(b, ast.Mult(), a)
            case ast.AugAssign(target=ast.Name() as name, op=op, value=value):
                return ast.Assign([name], ast.BinOp(ast.Name(name.id), op, value), lineno=1)
            case ast.Return(value=ast.IfExp(test=test, body=yes, orelse=no)):
                return [ast.If(test, [ast.Return(yes)], []), ast.Return(no)]
            case ast.Return(value=ast.Call(func=ast.Name(id="sum"), args=[
                ast.GeneratorExp() | ast.ListComp() as each
            ])) if len(each.generators) == 1:  # fmt: skip
                loop = each.generators[0]
                tests = " and ".join(f"({code(test)})" for test in loop.ifs) or "True"
                return ast.parse(
                    f"{spare} = 0\nfor {code(loop.target)} in {code(loop.iter)}:\n"
                    f"    if {tests}: {spare} += {code(each.elt)}\nreturn {spare}"
                ).body
            case ast.Return(value=ast.expr() as value):
                return ast.parse(f"{spare} = {code(value)}\nreturn {spare}").body
            case ast.If(test=test, body=[*_, ast.Return()] as yes, orelse=[_, *_] as no):
                return [ast.If(test, yes, []), *no]
            case ast.If(test=test, body=yes, orelse=[_, *_] as no):
                return ast.If(ast.UnaryOp(ast.Not(), test), no, yes)
            case ast.If(test=ast.BoolOp(op=ast.And(), values=[a, b]), body=yes):
                return ast.If(a, [ast.If(b, yes, [])], [])
            case ast.If(test=test, body=yes):
                return [
                    *ast.parse(f"{spare} = {code(test)}").body,
                    ast.If(ast.Name(spare), yes, []),
                ]
            case ast.IfExp(test=test, body=yes, orelse=no):
                return ast.IfExp(ast.UnaryOp(ast.Not(), test), no, yes)
        return node
