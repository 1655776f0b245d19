"""Compile a source one top-level statement at a time. Compiling runs none of it."""

import __future__

import ast
import marshal
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dice_dojo.sandbox.load import ANNOTATION_CHECK
from dice_dojo.sandbox.names import local_names, names_set, names_used, statements_in

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
# What Python's parser raises on a bad source, one nested too deeply included.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    label: str
    node: ast.stmt
    code: bytes  # Marshalled.
    later_annotations: tuple[str, ...] = ()  # Those that only a call of its function evaluates.

    @property
    def line(self) -> int:
        return self.node.lineno

    def is_same(self, other: "Statement") -> bool:
        if (self.label, self.line) != (other.label, other.line):
            return False
        return ast.dump(self.node) == ast.dump(other.node)

    @property
    def name(self) -> str:
        """Of the function or class that it defines, if any."""
        return getattr(self.node, "name", "")

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def is_definition(self) -> bool:
        """Whether it only gives names their values, and changes no object."""
        if isinstance(self.node, ast.Assign):
            targets = self.node.targets
            return not any(isinstance(each, ast.Subscript | ast.Attribute) for each in targets)
        return isinstance(self.node, DEFINITIONS + IMPORTS)


@lru_cache(maxsize=128)
def parse(text: str) -> ast.Module:
    """The tree, which callers share and must not change. Raises one of PARSE_ERRORS."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


@lru_cache(maxsize=128)
def compiled(label: str, text: str, is_cell: bool) -> list[Statement]:
    """Raises one of PARSE_ERRORS."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_cell else 0
    tree = runnable = parse(text)
    statements = []
    with warnings.catch_warnings(action="ignore"):
        if any(map(postpones_annotations, tree.body)):
            flags |= __future__.annotations.compiler_flag
        elif sys.version_info < (3, 14) and any(annotations_in(tree)):
            runnable = ast.parse(text)  # A tree that may be changed. Copying one takes longer.
            for node, field in list(annotations_in(runnable)):
                setattr(node, field, guard(getattr(node, field)))
        for node, to_run in zip(tree.body, runnable.body, strict=True):
            alone = ast.Module([to_run], [])
            if isinstance(node, ast.Expr) and not may_be_the_docstring(node, tree, is_cell):
                alone.body.insert(0, ast.copy_location(ast.Pass(), node))
            code = compile(alone, label, "exec", flags, dont_inherit=True, optimize=0)
            later = () if runnable is tree else tuple(later_annotations(node))
            statements.append(Statement(label, node, marshal.dumps(code), later))
    return statements


def may_be_the_docstring(node: ast.stmt, tree: ast.Module, is_cell: bool) -> bool:
    """Whether a bare string here sets `__doc__`. Jupyter shows a cell's last one instead."""
    return node is not tree.body[-1] if is_cell else node is tree.body[0]


def postpones_annotations(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return any(alias.name == "annotations" for alias in node.names)
    return False


def annotations_in(tree: ast.Module) -> Iterator[tuple[ast.AST, str]]:
    """Each node with an annotation that `guard` can take, and the field that holds it."""
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.expr) or getattr(node, "type_params", None):
            continue  # An expression holds none, and the check cannot see a type parameter.
        for field in ("annotation", "returns"):
            if not isinstance(getattr(node, field, None), ast.Starred | None):
                yield node, field
        waiting.extend(ast.iter_child_nodes(node))


def later_annotations(statement: ast.stmt) -> Iterator[str]:
    """The annotations of the functions inside a function, where they use only global names."""
    for node in statements_in([statement]):
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                yield from later_annotations(member)
        elif isinstance(node, ast.FunctionDef):
            inner = [each for each in statements_in(node.body) if isinstance(each, ast.FunctionDef)]
            for holder, field in annotations_in(ast.Module([*inner], [])):
                if isinstance(holder, ast.AnnAssign):
                    continue  # Python never evaluates a local variable's.
                annotation = getattr(holder, field)
                local = local_names(node).union(*map(names_set, node.body))
                if names_used(ast.Expr(annotation)).isdisjoint(local):
                    yield ast.unparse(annotation)


def guard(annotation: ast.expr) -> ast.expr:
    """`annotation if check("annotation") else "annotation"`

    So `List[int]` without its import stops nothing, as in Python 3.14.
    """
    text = ast.Constant(ast.unparse(annotation))
    check = ast.Call(ast.Name(ANNOTATION_CHECK, ast.Load()), [text], [])
    choice = ast.copy_location(ast.IfExp(check, annotation, text), annotation)
    return ast.fix_missing_locations(choice)
