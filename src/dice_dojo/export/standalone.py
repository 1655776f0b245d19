"""Copy a definition of this package, with all that it uses, into a source that needs none of it.

Students' self-checks are made this way, so that they share the judge's own code.
"""

import ast
import symtable
from collections.abc import Iterator
from functools import cache

from dice_dojo.kit.kit import PACKAGE


def globals_used(source: str) -> set[str]:
    """The names that some code looks up outside its own functions and classes."""
    found, scopes = set(), [symtable.symtable(source, "<source>", "exec")]
    while scopes:
        scope = scopes.pop()
        found |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
        scopes += scope.get_children()
    return found


def bindings(node: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    """Each name that a top-level statement binds, with as much of the statement as does so."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name, node
    elif isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.asname or alias.name.partition(".")[0], ast.Import([alias])
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield alias.asname or alias.name, ast.ImportFrom(node.module, [alias], 0)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                yield part.id, node


@cache
def top_level(module: str) -> dict[str, ast.stmt]:
    path = PACKAGE.parent / f"{module.replace('.', '/')}.py"
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return dict(pair for node in tree.body for pair in bindings(node))


class Copy:
    """Definitions from many modules, each after the ones that it uses."""

    def __init__(self) -> None:
        self.sources: list[str] = []
        self.names: dict[tuple[str, str], str] = {}  # Each module's names, as the copy has them.

    def add(self, module: str, name: str) -> str:
        """Returns the name in the copy. It differs when another module has taken that name."""
        node = top_level(module).get(name)
        if node is None:
            return name  # A built-in.
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith(PACKAGE.name):
            return self.add(str(node.module), node.names[0].name)
        source = ast.unparse(node)
        key = (source if isinstance(node, ast.Import | ast.ImportFrom) else module, name)
        if key not in self.names:
            free_name = name
            while free_name in self.names.values():
                free_name += "_"
            self.names[key] = free_name
            renames = {used: self.add(module, used) for used in sorted(globals_used(source))}
            self.sources.append(renamed(source, free_name, renames | {name: free_name}))
        return self.names[key]


def renamed(source: str, own_name: str, renames: dict[str, str]) -> str:
    statement = ast.parse(source).body[0]
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        statement.name = own_name
    elif isinstance(statement, ast.Import | ast.ImportFrom) and own_name.endswith("_"):
        statement.names[0].asname = own_name
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            node.id = renames.get(node.id, node.id)
    return ast.unparse(statement)


@cache
def standalone(module: str, name: str) -> str:
    copy = Copy()
    copy.add(module, name)
    return "\n".join(copy.sources) + "\n"
