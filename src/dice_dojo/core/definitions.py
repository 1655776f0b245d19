"""What a source tells without being run: which functions it writes, and which names it sets."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from .program import DEFINITIONS, Piece, statements_in

RUNS_ITS_BODY = ("time", "capture", "prun")  # These cell magics do so among the notebook's names.


def defines(text: str, names: Iterable[str]) -> bool:
    """Whether the text, which need not parse, seems to define one of the names."""
    either = "|".join(map(re.escape, names))
    pattern = rf"^[ \t\xa0]*(?:def|class)\s+(?:{either})\b|^(?:{either})\s*=\s*lambda\b"
    return bool(either and re.search(pattern, text, re.MULTILINE))


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_blank(node: ast.AST) -> bool:
    """Whether a definition holds only docstrings and placeholders."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return all(map(is_blank, node.body))
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.dump(node)
    return isinstance(node, ast.Pass) or is_docstring(node)


def top_level(pieces: Iterable[Piece]) -> Iterator[ast.stmt]:
    return (node for piece in pieces for node in statements_in(piece.tree.body))


def function_defined(node: ast.stmt) -> str:
    """The name that a statement defines: by `def` or `class`, as a lambda, or as an alias."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.Assign) and isinstance(
        node.value, ast.Lambda | ast.Name | ast.Attribute
    ):
        return ast.unparse(node.targets[0])
    return ""


def written_functions(pieces: Iterable[Piece], functions: Collection[str]) -> set[str]:
    """Those functions that the code itself writes. A placeholder is not written."""
    nodes = [node for node in top_level(pieces) if function_defined(node) in functions]
    return {function_defined(node) for node in nodes if not is_blank(node)}


def names_bound(statement: ast.stmt) -> set[str]:
    """The global names that a top-level statement may set. It has "*" if that may be any name."""
    found = set()
    for node in statements_in([statement]):
        if isinstance(node, DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found.update(alias.asname or alias.name.partition(".")[0] for alias in node.names)
        elif magic_in(node)[:1] == ("run",):
            found.add("*")
        else:
            found.update(names_assigned(node))
    return found


def names_assigned(statement: ast.stmt) -> set[str]:
    """Those before its `=`, or after its `for`."""
    targets = getattr(statement, "targets", [getattr(statement, "target", ast.Pass())])
    names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def annotation_names(tree: ast.AST) -> set[str]:
    """The names that are used in annotations."""
    found: set[str] = set()
    for node in ast.walk(tree):
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            found.update(each.id for each in ast.walk(annotation) if isinstance(each, ast.Name))
    return found


def magic_in(node: ast.stmt) -> tuple[str, ...]:
    """The name, the line and any cell of a magic, from the call that IPython made of it."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic" | "run_cell_magic"), given)):
            return tuple(str(each.value) for each in given if isinstance(each, ast.Constant))
    return ()


def hidden_by_stub(pieces: Iterable[Piece], functions: Collection[str]) -> list[str]:
    """Remarks on work that an empty definition further down replaces."""
    written_in: dict[str, str] = {}
    remarks: dict[str, str] = {}
    for piece in pieces:
        for node in top_level([piece]):
            name = function_defined(node)
            if name in functions and not is_blank(node):
                written_in[name] = piece.label
                remarks.pop(name, None)
            elif name in written_in:
                remarks[name] = (
                    f"{name} is written in {written_in[name]}, but {piece.label} defines it again, "
                    "empty. The last definition counts: delete the empty one."
                )
    return list(remarks.values())
