"""The expression at which a traced call raised its exception."""

import ast
from dataclasses import dataclass

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.scene import Place, Scene, shown
from dice_dojo.feedback.clues.source import Placed, Source, end, names_in, start
from dice_dojo.sandbox.trace import Crash, Value

MOST_VALUES = 3
NOT_DATA = {"function", "builtin_function_or_method", "type", "module", "EnumType"}


@dataclass(frozen=True)
class Spot:
    scene: Scene
    crash: Crash
    source: Source
    node: Placed
    place: Place

    def value(self, node: ast.AST) -> Value | None:
        return self.crash.values.get(node.id) if isinstance(node, ast.Name) else None

    def clue(self, text: str, gist: str = "", place: Place | None = None) -> Clue:
        gist = gist or f"raises {self.scene.failure.actual}"
        return self.scene.clue("raised", place or self.place, text.strip(), gist)

    def values_in(self, node: ast.AST) -> str:
        """A sentence on the variables in a node, if it has any."""
        values = {name: self.crash.values.get(name) for name in names_in(node)}
        facts = [
            f"`{name}` was {shown(value)}"
            for name, value in values.items()
            if value and value.type not in NOT_DATA
        ]
        return f"At that moment {', '.join(facts[:MOST_VALUES])}." if facts else ""


def spot_of(scene: Scene) -> Spot | None:
    """None unless the trace ended in an exception."""
    crash, failure = scene.trace.crash, scene.failure
    if not failure.error_kinds or not scene.trace.answers or not crash or len(crash.span) != 4:
        return None
    raised_at = scene.trace.answers.first_error
    if scene.place(crash.step)[0] != raised_at.file:
        return None
    source, (line, last_line, column, last_column) = scene.source(raised_at.file), crash.span
    first, last = (line, column), (last_line, last_column)
    holding = [node for node in source.nodes if start(node) <= first and last <= end(node)]
    if not holding:
        return None
    node = holding[-1]
    if isinstance(node, ast.For):  # Python 3.11 blames the whole statement.
        node = node.iter
    elif isinstance(node, ast.If | ast.While):
        node = node.test
    return Spot(scene, crash, source, node, (raised_at.file, raised_at.line))
