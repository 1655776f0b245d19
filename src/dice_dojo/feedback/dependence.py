"""Whether a statement that did not run could have changed what a function does."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from dice_dojo.sandbox.names import ANY_NAME, names_set, names_set_by_calling, names_used
from dice_dojo.sandbox.program import Program


class Dependence:
    """Follows global names from the given functions back through a program's top level."""

    def __init__(self, program: Program, functions: Iterable[str]) -> None:
        self._uses: dict[str, set[str]] = defaultdict(set)  # What each name's value comes from.
        self._changes: dict[str, set[str]] = {}  # What a call of each function changes.
        for node in (node for piece in program.pieces for node in piece.tree.body):
            used = names_used(node)
            for name in names_set(node):
                self._uses[name] |= used
            if isinstance(node, ast.FunctionDef):
                self._changes[node.name] = names_set_by_calling(node)
        self._needed = self._reached_from({*functions, ANY_NAME})

    def matters(self, statement: ast.stmt) -> bool:
        return bool(self.changed_by(statement))

    def changed_by(self, statement: ast.stmt) -> set[str]:
        """The names that the functions need and that it changes, itself or through a call."""
        changed = names_set(statement)
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for name in self._reached_from(names_used(statement)):
                changed |= self._changes.get(name, set())
        return changed & self._needed

    def _reached_from(self, names: set[str]) -> set[str]:
        reached, waiting = set(names), list(names)
        while waiting:
            new = self._uses[waiting.pop()] - reached
            reached |= new
            waiting.extend(new)
        return reached
