"""Cut a program into fragments: small pieces of its syntax tree, each known by a hash.

A fragment knows nothing of the names that the author chose, of comments and layout, or of where
in the program it stands. So renaming and reordering leave a program's fragments as they were.
It holds no values either, so one idea that is written out for each of six faces counts once.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dice_dojo.grading.similar.code import Code, Part, names_changed
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import Program

# These keep their meaning beside a variable of the same name, as in `count = dice.count(1)`.
METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str)}
MIRRORED = {"Gt": "Lt", "GtE": "LtE"}
ANY_ORDER = {"Add", "Mult", "Eq", "NotEq", "Is", "IsNot", "And", "Or", "BitAnd", "BitOr", "Dict"}

Reading = tuple[str, Sequence[ast.AST]]  # A node's kind, and the children that count.


class Fragment(NamedTuple):
    digest: int
    label: str
    line: int


class Shape(NamedTuple):
    """The hash of a node alone, with its children, with its grandchildren too, and whole.

    An edit spoils the whole shape of all that is around it, but few of the shallow ones.
    """

    alone: int
    two_deep: int
    three_deep: int
    whole: int


class Cutter:
    """Cuts up answers to one kata, and leaves out what its stub gave everyone."""

    def __init__(self, kata: Kata) -> None:
        stub = Code(Program.of(kata.filename, f"{kata.stub}\n{kata.extension_stub}"))
        self.given_names = set(kata.functions)
        for part in stub.parts:
            self.given_names |= part.defines
            if isinstance(part.nodes[0], ast.ClassDef):
                self.given_names |= names_changed(part.nodes)
        self.given: frozenset[int] = frozenset()
        self.given = self.digests(stub)

    def digests(self, code: Code) -> frozenset[int]:
        return frozenset(fragment.digest for fragment in self.fragments(code))

    def fragments(self, code: Code) -> Iterator[Fragment]:
        chosen_names = code.names - self.given_names
        for part in code.behind(self.given_names):
            for fragment in self._cut(part, chosen_names):
                if fragment.digest not in self.given:
                    yield fragment

    def _cut(self, part: Part, chosen_names: set[str]) -> Iterator[Fragment]:
        shapes: dict[ast.AST, Shape] = {}
        for node in reversed(part.nodes):
            if isinstance(node, ast.Name | ast.Attribute):
                kind, children = self._name(node, chosen_names)
            elif isinstance(node, ast.stmt):
                kind, children = read_statement(node)
            else:
                kind, children = read_expression(node)
            shape = shapes[node] = shape_of(kind, [shapes[child] for child in children])
            if children and isinstance(node, ast.expr | ast.stmt):
                digests = {shape.two_deep, shape.three_deep, shape.whole}
                for outcome in consequences(node):
                    digests.add(hash((shape.whole, shapes[outcome].whole)))
                for digest in digests:
                    yield Fragment(digest, part.label, node.lineno)

    def _name(self, node: ast.Name | ast.Attribute, chosen_names: set[str]) -> Reading:
        name = node.id if isinstance(node, ast.Name) else node.attr
        if name in self.given_names and name.isupper():  # Such as `Category.ONES`.
            return "a value", []
        if isinstance(node, ast.Name):
            return ("a name" if name in chosen_names else name), []
        if name in chosen_names and name not in METHODS:
            return ".a name", [node.value]
        return f".{name}", [node.value]


def read_expression(node: ast.AST) -> Reading:
    """Ways of writing that mean the same read the same."""
    match node:
        case ast.Constant() | ast.JoinedStr():
            return "a value", []
        case ast.Compare(ops=[operator], comparators=[right]):
            kind = type(operator).__name__
            if kind in MIRRORED:
                return MIRRORED[kind], [right, node.left]
            return kind, [node.left, right]
        case ast.BinOp():
            return type(node.op).__name__, [node.left, node.right]
        case ast.BoolOp():
            return type(node.op).__name__, node.values
        case ast.List() | ast.Tuple() | ast.Set():
            return "items", node.elts
        case ast.ListComp() | ast.GeneratorExp():
            return "comprehension", [node.elt, *node.generators]
        case ast.IfExp():
            return "if", [node.test]
        case ast.arg():
            return "a name", []
    return type(node).__name__, list(ast.iter_child_nodes(node))


def read_statement(node: ast.stmt) -> Reading:
    """A block is no child of its header, as its statements may be put in another order."""
    match node:
        case ast.AugAssign():
            return type(node.op).__name__, [node.target, node.value]
        case ast.If() | ast.While():
            return "if", [node.test]
        case ast.For():
            return "for", [node.target, node.iter]
        case ast.Assign() | ast.AnnAssign() | ast.Return() if node.value:
            return "gives", [node.value]
    return type(node).__name__, []


def shape_of(kind: str, children: list[Shape]) -> Shape:
    alone = hash(kind)
    if not children:
        return Shape(alone, alone, alone, alone)
    arranged = sorted if kind in ANY_ORDER else list
    return Shape(
        alone,
        hash((kind, *arranged(child.alone for child in children))),
        hash((kind, *arranged(child.two_deep for child in children))),
        hash((kind, *arranged(child.whole for child in children))),
    )


def consequences(node: ast.AST) -> list[ast.AST]:
    """What a condition or a loop leads to. `return x` and `result = x` both lead to `x`."""
    if isinstance(node, ast.IfExp):
        return [node.body]
    if isinstance(node, ast.If | ast.For | ast.While):
        return [getattr(statement, "value", None) or statement for statement in node.body]
    return []
