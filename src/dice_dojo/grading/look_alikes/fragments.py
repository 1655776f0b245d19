"""Cut a program into fragments: small pieces of its expressions, each known by a hash.

A fragment knows nothing of the names that the author chose, of comments and layout, or of the
statements around it. Those are what a copier changes, and what strangers have alike by chance.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dice_dojo.core.program import PARSE_ERRORS, Program, parse
from dice_dojo.kit.kata import Kata

# These keep their meaning beside a variable of the same name, as in `count = dice.count(1)`.
METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str)}
MIRRORED = {"Gt": "Lt", "GtE": "LtE"}
ANY_ORDER = {"Add", "Mult", "Eq", "NotEq", "Is", "IsNot", "And", "Or", "BitAnd", "BitOr", "Dict"}

Reading = tuple[str, Sequence[ast.AST]]  # A node's kind, and the children that count.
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

    def reachable_from(self, names: Collection[str]) -> list[Part]:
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


class Shape(NamedTuple):
    """The hash of a node alone, with its children, with its grandchildren too, and whole.

    An edit spoils the whole shape of all that is around it, but few of the shallow ones.
    """

    alone: int
    two_deep: int
    three_deep: int
    whole: int
    with_numbers: int  # To the others, one value is like any other.

    @property
    def fragments(self) -> set[int]:
        return {self.two_deep, self.three_deep, self.whole}


class Expression(NamedTuple):
    shape: Shape
    label: str
    line: int


class Fragmenter:
    """Cuts up answers to one kata, and leaves out what its stub gave everyone."""

    def __init__(self, kata: Kata) -> None:
        stub = Code(Program.of(kata.filename, f"{kata.stub}\n{kata.extension_stub}"))
        self.given_names = set(kata.functions)
        for part in stub.parts:
            self.given_names |= part.defines
            if isinstance(part.nodes[0], ast.ClassDef):
                self.given_names |= names_changed(part.nodes)
        self.given: frozenset[int] = frozenset()
        self.given = self.fragments(stub)

    def fragments(self, code: Code) -> frozenset[int]:
        """All the numbers that fill one shape make one fragment: six faces are still one idea."""
        found: set[int] = set()
        fillings = defaultdict(set)
        for shape in {expression.shape for expression in self.expressions(code)}:
            found |= shape.fragments
            if shape.with_numbers != shape.whole:
                fillings[shape.whole].add(shape.with_numbers)
        found |= {hash(frozenset(each)) for each in fillings.values()}
        return frozenset(found - self.given)

    def expressions(self, code: Code) -> Iterator[Expression]:
        chosen_names = code.names - self.given_names
        for part in code.reachable_from(self.given_names):
            for expression in self._cut(part, chosen_names):
                if expression.shape.whole not in self.given:
                    yield expression

    def _cut(self, part: Part, chosen_names: set[str]) -> Iterator[Expression]:
        shapes: dict[ast.AST, Shape] = {}
        for node in reversed(part.nodes):
            if isinstance(node, ast.Name | ast.Attribute):
                kind, children = self._name(node, chosen_names)
            else:
                kind, children = read(node)
            shape = shape_of(kind, [shapes[child] for child in children])
            if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
                shape = shape._replace(with_numbers=hash(node.value))
            shapes[node] = shape
            if children and isinstance(node, ast.expr | ast.stmt):
                yield Expression(shape, part.label, node.lineno)

    def _name(self, node: ast.Name | ast.Attribute, chosen_names: set[str]) -> Reading:
        name = node.id if isinstance(node, ast.Name) else node.attr
        if name in self.given_names and name.isupper():  # Such as `Category.ONES`.
            return "a value", []
        if isinstance(node, ast.Name):
            return ("a name" if name in chosen_names else name), []
        if name in chosen_names and name not in METHODS:
            return ".a name", [node.value]
        return f".{name}", [node.value]


def read(node: ast.AST) -> Reading:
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
        case ast.AugAssign():
            return type(node.op).__name__, [node.target, node.value]
        case ast.BoolOp():
            return type(node.op).__name__, node.values
        case ast.List() | ast.Tuple() | ast.Set():
            return "items", node.elts
        case ast.ListComp() | ast.GeneratorExp():
            return "comprehension", [node.elt, *node.generators]
        case ast.Slice():
            bounds = {name: bound for name, bound in ast.iter_fields(node) if bound}
            return " ".join(["slice", *bounds]), list(bounds.values())
        case ast.For():
            return "for", [node.target, node.iter]
        case ast.stmt() | ast.IfExp() | ast.UnaryOp(op=ast.Not()):
            return "a step", []  # What stands inside it is cut on its own.
        case ast.arg():
            return "a name", []
    return type(node).__name__, list(ast.iter_child_nodes(node))


def shape_of(kind: str, children: list[Shape]) -> Shape:
    alone = hash(kind)
    if not children:
        return Shape(alone, alone, alone, alone, alone)
    arranged = sorted if kind in ANY_ORDER else list
    return Shape(
        alone,
        hash((kind, *arranged(child.alone for child in children))),
        hash((kind, *arranged(child.two_deep for child in children))),
        hash((kind, *arranged(child.whole for child in children))),
        hash((kind, *arranged(child.with_numbers for child in children))),
    )
