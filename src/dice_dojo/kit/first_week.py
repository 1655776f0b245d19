"""A beginner's solution, from which every core checkpoint is cut.

A statement whose line ends in `# stage: ID` joins the solution at that stage, together with
everything indented under it and the comments just above it.
"""

import ast
import re
from collections.abc import Collection

from dice_dojo.kit.sections import first_line

FIRST_WEEK = "first-week.py"  # No module can have this name, so no kata's reference does.
MARK = re.compile(r"\s*#\s*stage:\s*(\w+)\s*$")


def marks(source: str) -> dict[int, str]:
    """Each marked line's number, with the id of its stage."""
    lines = enumerate(source.split("\n"), 1)
    return {number: mark[1] for number, line in lines if (mark := MARK.search(line))}


def without_stages(source: str, stages: Collection[str]) -> str:
    """The source without the statements of these stages, and without any mark."""
    lines, stage_of = source.split("\n"), marks(source)
    dropped: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.stmt) and stage_of.get(node.lineno) in stages:
            first = first_line(node)
            while first > 1 and is_comment_or_blank(lines[first - 2]):
                first -= 1
            dropped.update(range(first, (node.end_lineno or node.lineno) + 1))
    kept = (line for number, line in enumerate(lines, 1) if number not in dropped)
    return "\n".join(MARK.sub("", line) for line in kept)


def is_comment_or_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
