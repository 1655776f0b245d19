"""Compile a source one top-level statement at a time. Compiling runs none of it."""

import __future__

import ast
import marshal
import sys
import warnings
from dataclasses import dataclass
from functools import lru_cache

from dice_dojo.sandbox.load import ANNOTATION_CHECK

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
# What Python's parser raises on a bad source, one nested too deeply included.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    label: str
    node: ast.stmt
    code: bytes  # Marshalled.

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
def compiled(label: str, text: str, may_await: bool) -> list[Statement]:
    """Raises one of PARSE_ERRORS."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if may_await else 0
    evaluates_annotations = sys.version_info < (3, 14)
    statements = []
    with warnings.catch_warnings(action="ignore"):
        for node in parse(text).body:
            if postpones_annotations(node):
                flags |= __future__.annotations.compiler_flag
                evaluates_annotations = False
            alone = ast.Module([guarded(node) if evaluates_annotations else node], [])
            code = compile(alone, label, "exec", flags, dont_inherit=True, optimize=0)
            statements.append(Statement(label, node, marshal.dumps(code)))
    return statements


def postpones_annotations(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return any(alias.name == "annotations" for alias in node.names)
    return False


def guarded(statement: ast.stmt) -> ast.stmt:
    """A copy in which an annotation that cannot be evaluated stands as its own text.

    So `List[int]` without its import stops nothing, as in Python 3.14.
    """
    if getattr(statement, "type_params", None):  # The check could not see those names.
        return statement
    copy: ast.stmt = with_guards(statement)  # type: ignore[assignment]
    return copy


def with_guards(node: object) -> object:
    if isinstance(node, list):
        return [with_guards(item) for item in node]
    if not isinstance(node, ast.AST) or isinstance(node, ast.expr):
        return node  # No expression holds an annotation.
    fields = {name: with_guards(value) for name, value in ast.iter_fields(node)}
    for name in ("annotation", "returns"):
        annotation = fields.get(name)
        if isinstance(annotation, ast.expr) and not isinstance(annotation, ast.Starred):
            fields[name] = guard(annotation)
    return ast.copy_location(type(node)(**fields), node)


def guard(annotation: ast.expr) -> ast.expr:
    """`annotation if check("annotation") else "annotation"`"""
    text = ast.Constant(ast.unparse(annotation))
    check = ast.Call(ast.Name(ANNOTATION_CHECK, ast.Load()), [text], [])
    choice = ast.copy_location(ast.IfExp(check, annotation, text), annotation)
    return ast.fix_missing_locations(choice)
