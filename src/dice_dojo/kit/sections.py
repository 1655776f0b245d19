"""Cut a stub or a solution into one section for each function or class of the kata."""

import ast
from collections.abc import Collection
from dataclasses import dataclass

Definition = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Section:
    """A definition, and the imports, constants and helpers that lead up to it."""

    node: Definition
    lead: str
    definition: str

    @property
    def text(self) -> str:
        return self.lead + self.definition


def first_line(node: ast.stmt) -> int:
    """Where a statement starts, counting its decorators."""
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def sections(source: str, names: Collection[str]) -> dict[str, Section]:
    """The sections in file order. Joined, they give back the whole source.

    A name's section is its first definition. A second one leads up to whatever follows it.
    """
    lines = [line + "\n" for line in source.rstrip("\n").split("\n")]
    firsts: dict[str, Definition] = {}
    for statement in ast.parse(source).body:
        if isinstance(statement, Definition) and statement.name in names:
            firsts.setdefault(statement.name, statement)
    nodes = list(firsts.values())
    found, start = {}, 0
    for node in nodes:
        first = first_line(node) - 1
        end = len(lines) if node is nodes[-1] else node.end_lineno or len(lines)
        found[node.name] = Section(node, "".join(lines[start:first]), "".join(lines[first:end]))
        start = end
    return found
