"""The part of a program that is its answer: what the kata's names lead to.

A student's own tests, demonstrations and unused padding are left out.
"""

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from dice_dojo.sandbox.compiling import PARSE_ERRORS, parse
from dice_dojo.sandbox.program import Program

FIND_BY_TEXT = {"globals", "eval"}  # Through these, any function may be called.


@dataclass(frozen=True)
class Part:
    """A top-level statement, in the file or cell `label`. `nodes` has parents before children."""

    label: str
    nodes: list[ast.AST]
    defines: set[str]
    uses: set[str]


class Code:
    def __init__(self, program: Program) -> None:
        self.parts: list[Part] = []
        for label, text in program.texts.items():
            try:
                tree = parse(text)
            except PARSE_ERRORS:  # A data file, or a helper that was never finished.
                continue
            self.parts += [part_of(label, statement) for statement in tree.body]
        self.names = {name for part in self.parts for name in names_bound(part.nodes)}
        tops = (part.nodes[0] for part in self.parts)
        self.functions = {node.name for node in tops if isinstance(node, ast.FunctionDef)}

    def behind(self, names: Collection[str]) -> list[Part]:
        """The parts that define these names, and all that those use in turn."""
        wanted = set(names)
        while True:
            found = [part for part in self.parts if part.defines & wanted]
            used = {name for part in found for name in part.uses}
            if used & FIND_BY_TEXT:
                used |= self.functions
            if used <= wanted:
                return found
            wanted |= used


def names_bound(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that the author chose: of variables, parameters, functions and classes."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                names.add(name)
            case ast.arg(arg=name) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
    return names


def names_changed(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that are set or added to, as in `TABLE[key] = 1` and `TABLE.update(more)`."""
    names = set()
    for node in nodes:
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.FunctionDef(name=name)
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
            ):
                names.add(name)
    return names


def variables(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def part_of(label: str, statement: ast.stmt) -> Part:
    nodes = list(ast.walk(statement))
    uses = variables(nodes) - names_bound(nodes)
    uses |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return Part(label, nodes, names_changed(nodes), uses)
    defines = {statement.name}
    for decorator in statement.decorator_list:
        # It may enter the function in a table, through which the function is then called.
        defines |= variables(ast.walk(decorator))
    return Part(label, nodes, defines, uses)
