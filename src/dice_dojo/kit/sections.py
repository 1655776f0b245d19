"""Split a stub or a solution by function or by stage, to make checkpoints and notebook cells.

The core checkpoints come from `first-week.py`, a beginner's solution. There, a statement whose line
ends in `# stage: ID` is left out of the checkpoints before that stage. So are the lines indented
under it and the comments just above it.
"""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass

from dice_dojo.core.program import lines_of

Definition = ast.FunctionDef | ast.ClassDef
FIRST_WEEK = "first-week.py"  # No module can have this name, so no kata's reference does.
STAGE_COMMENT = re.compile(r"\s*#\s*stage:\s*(\w+)\s*$")


@dataclass(frozen=True)
class Section:
    """A definition, and the imports, constants and helpers that come just before it (`lead`)."""

    node: Definition
    lead: str
    definition: str

    @property
    def text(self) -> str:
        return self.lead + self.definition


def sections(source: str, names: Collection[str]) -> dict[str, Section]:
    """The sections in file order. Joined, they give back the whole source.

    A name's section is its first definition. A second one is part of the next section's lead.
    """
    lines = [line + "\n" for line in source.rstrip("\n").split("\n")]
    firsts: dict[str, Definition] = {}
    for statement in ast.parse(source).body:
        if isinstance(statement, Definition) and statement.name in names:
            firsts.setdefault(statement.name, statement)
    nodes = list(firsts.values())
    found, start = {}, 0
    for node in nodes:
        first = lines_of(node).start - 1
        end = len(lines) if node is nodes[-1] else node.end_lineno or len(lines)
        found[node.name] = Section(node, "".join(lines[start:first]), "".join(lines[first:end]))
        start = end
    return found


def stage_comments(source: str) -> dict[int, str]:
    """The number of each line that ends in `# stage: ID`, with that id."""
    lines = enumerate(source.split("\n"), 1)
    return {number: mark[1] for number, line in lines if (mark := STAGE_COMMENT.search(line))}


def without_stages(source: str, stages: Collection[str]) -> str:
    """The source without the statements of these stages, and without any `# stage:` comment."""
    lines, stage_of = source.split("\n"), stage_comments(source)
    dropped: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.stmt) and stage_of.get(node.lineno) in stages:
            first = lines_of(node).start
            while first > 1 and is_comment_or_blank(lines[first - 2]):
                first -= 1
            dropped.update(range(first, (node.end_lineno or node.lineno) + 1))
    kept = (line for number, line in enumerate(lines, 1) if number not in dropped)
    return "\n".join(STAGE_COMMENT.sub("", line) for line in kept)


def is_comment_or_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
