"""Copy a definition of this package, with all that it uses, into a source that needs none of it.

Students' self-checks are made this way, so that they share the judge's own code.
"""

import ast
import symtable
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dice_dojo.kit.kit import PACKAGE
from dice_dojo.kit.sections import first_line


def globals_used(source: str) -> set[str]:
    """The names that some code looks up outside its own functions and classes."""
    found, scopes = set(), [symtable.symtable(source, "<source>", "exec")]
    while scopes:
        scope = scopes.pop()
        found |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
        scopes += scope.get_children()
    return found


class Definition(NamedTuple):
    """What binds a name at the top of a module. `origin` is the module that it is imported from."""

    source: str
    origin: str = ""


def definitions(node: ast.stmt, lines: list[str]) -> Iterator[tuple[str, Definition]]:
    """The text is kept as it was written: what `ast.unparse` gives may need the newest Python."""
    written = Definition("\n".join(lines[first_line(node) - 1 : node.end_lineno]))
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name, written
    elif isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name, Definition(f"import {alias.name}", alias.name)
    elif isinstance(node, ast.ImportFrom) and node.module:
        for alias in node.names:
            yield alias.name, Definition(f"from {node.module} import {alias.name}", node.module)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                yield part.id, written


@cache
def top_level(module: str) -> dict[str, Definition]:
    text = (PACKAGE.parent / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    lines = text.split("\n")
    return dict(pair for node in ast.parse(text).body for pair in definitions(node, lines))


class Copy:
    """Definitions from many modules, each after the ones that it uses."""

    def __init__(self) -> None:
        self.imports: list[str] = []
        self.sources: list[str] = []
        self.names: dict[tuple[str, str], str] = {}  # Each module's names, as the copy has them.

    def add(self, module: str, name: str) -> str:
        """Returns the name in the copy. It differs when another module has taken that name."""
        if name not in top_level(module):
            return name  # A built-in.
        source, origin = top_level(module)[name]
        if origin.startswith(PACKAGE.name):
            return self.add(origin, name)
        key = (origin or module, name)
        if key not in self.names:
            free_name = name
            while free_name in self.names.values():
                free_name += "_"
            self.names[key] = free_name
            renames = {used: self.add(module, used) for used in sorted(globals_used(source))}
            if not origin:
                self.sources.append(renamed(source, renames | {name: free_name}))
            else:
                self.imports.append(source if free_name == name else f"{source} as {free_name}")
        return self.names[key]


def renamed(source: str, renames: dict[str, str]) -> str:
    statement, lines = ast.parse(source).body[0], source.encode().split(b"\n")
    uses = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    for node in sorted(uses, key=lambda node: node.col_offset, reverse=True):
        if renames.get(node.id, node.id) != node.id:
            line = lines[node.lineno - 1]
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            lines[node.lineno - 1] = before + renames[node.id].encode() + after
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        old, new = (f" {name}".encode() for name in (statement.name, renames[statement.name]))
        lines[statement.lineno - 1] = lines[statement.lineno - 1].replace(old, new, 1)
    return b"\n".join(lines).decode()


@cache
def standalone(module: str, name: str) -> str:
    copy = Copy()
    copy.add(module, name)
    return "\n\n\n".join(["\n".join(sorted(copy.imports)), *copy.sources]) + "\n"
