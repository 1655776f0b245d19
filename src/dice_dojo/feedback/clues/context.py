"""All that is known of one failing call, for the finders of clues to look through."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dice_dojo.core.cases import Cases
from dice_dojo.core.failures import Failure, Finding
from dice_dojo.feedback.clue import RAISED_IN, Clue, Kind
from dice_dojo.feedback.clues.edit_runner import EditRunner
from dice_dojo.feedback.clues.source import Node, Source, end, names_in, source_of, start
from dice_dojo.sandbox.tracing import Crash, Traced, Value
from dice_dojo.text import printable, shorten

Place = tuple[str, int]  # A file and a line.


@dataclass
class FailureContext:
    """Steps and frames go by their numbers in `trace`."""

    runner: EditRunner
    finding: Finding
    call: Cases  # The failing call by itself.
    trace: Traced

    @property
    def failure(self) -> Failure:
        return self.finding.failure

    def clue(self, kind: Kind, place: Place, text: str, gist: str, fact: str = "") -> Clue:
        source = self.runner.program.quote(*place)
        return Clue(kind, *place, printable(text), printable(gist), printable(source), fact=fact)

    def source(self, file: str) -> Source:
        return source_of(self.runner.program.texts[file])

    def place(self, step: int) -> Place:
        return self.trace.steps[step].file, self.trace.steps[step].line

    def statement(self, step: int) -> ast.stmt | None:
        file, line = self.place(step)
        return self.source(file).statement_at(line)

    def quote(self, step: int, node: Node) -> str:
        return shorten(self.source(self.trace.steps[step].file).quote(node), 50)

    @cached_property
    def steps_of(self) -> list[list[int]]:
        """For each frame, its own steps."""
        found: list[list[int]] = [[] for _ in self.trace.frames]
        for number, step in enumerate(self.trace.steps):
            found[step.frame].append(number)
        return found

    def frames_called_by(self, step: int | None) -> list[int]:
        """With None, those that the suite called."""
        return self._frames_by_caller.get(step, [])

    @cached_property
    def _frames_by_caller(self) -> dict[int | None, list[int]]:
        found: dict[int | None, list[int]] = {}
        for number, frame in enumerate(self.trace.frames):
            if self.steps_of[number]:
                found.setdefault(frame.caller, []).append(number)
        return found

    def last_change(self, step: int, name: str) -> int | None:
        """The step before this one, in its frame, that last changed a variable."""
        own = self.steps_of[self.trace.steps[step].frame]
        changing = [n for n in own if n < step and name in self.trace.steps[n].changes]
        return changing[-1] if changing else None

    def value(self, step: int, name: str) -> Value | None:
        """What a variable held as the step began."""
        if (changed := self.last_change(step, name)) is not None:
            return self.trace.steps[changed].changes[name]
        frame = self.trace.frames[self.trace.steps[step].frame]
        return frame.arguments.get(name) or self.trace.state.get(name)

    def test_result(self, step: int) -> bool | None:
        """Whether an `if` or a loop went into its body at this step, if the trace shows that."""
        statement, own = self.statement(step), self.steps_of[self.trace.steps[step].frame]
        if not isinstance(statement, ast.If | ast.While | ast.For):
            return None
        first, crash = statement.body[0].lineno, self.trace.crash
        if first == statement.lineno or (crash and crash.step == step):
            return None
        if step == own[-1]:
            return False if self.trace.answers else None
        following = self.trace.steps[own[own.index(step) + 1]].line
        if statement.lineno <= following < first:
            return None  # Its test goes on, over several lines or through a comprehension.
        return first <= following <= end(statement.body[-1])[0]

    def nodes_that_ran(self) -> Iterator[tuple[str, Source, Node]]:
        """Each node that begins on a line that ran, with its file."""
        for file, lines in self.trace.lines.items():
            source = self.source(file)
            for node in source.nodes:
                if node.lineno in lines:
                    yield file, source, node

    def naming(self, step: int, name: str) -> Place | None:
        """The line that made a variable: an assignment, or the `def` that has it as a parameter."""
        own, statement = self.steps_of[self.trace.steps[step].frame], self.statement(step)
        file, _ = self.place(step)
        if name in self.trace.frames[self.trace.steps[step].frame].arguments and statement:
            function = self.source(file).function_around(statement)
            return (file, function.lineno) if function else None
        first = next((n for n in own if name in self.trace.steps[n].changes), None)
        return self.top_level_assignment(name) if first is None else self.place(first)

    def top_level_assignment(self, name: str) -> Place | None:
        """The last line outside all functions that gives this name a value."""
        found = None
        for file, source in self.sources():
            for node in source.nodes:
                is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                if is_assigned and source.quote(node) == name and not source.function_around(node):
                    found = file, node.lineno
        return found

    def sources(self) -> list[tuple[str, Source]]:
        """The program's own files or cells, and the helpers in which a line ran."""
        files = [*self.trace.lines, *(piece.label for piece in self.runner.program.pieces)]
        return [(file, self.source(file)) for file in self.runner.program.texts if file in files]


def shown(value: Value) -> str:
    return f"`{shorten(value.text, 50)}`"


MOST_VALUES = 3
NOT_DATA = {"function", "builtin_function_or_method", "type", "module", "EnumType"}


@dataclass(frozen=True)
class ErrorSite:
    context: FailureContext
    crash: Crash
    source: Source
    node: Node
    place: Place

    def value(self, node: ast.AST) -> Value | None:
        return self.crash.values.get(node.id) if isinstance(node, ast.Name) else None

    def clue(self, text: str, gist: str = "", place: Place | None = None) -> Clue:
        gist = gist or f"raises {self.context.failure.actual}"
        return self.context.clue("raised", place or self.place, text.strip(), gist)

    def fact(self, text: str, gist: str = "") -> Clue:
        """For an error whose cause may be on an earlier line."""
        return replace(self.clue(text, gist), fact=RAISED_IN)

    def values_in(self, node: ast.AST) -> str:
        """A sentence on the variables in a node, if it has any."""
        values = {name: self.crash.values.get(name) for name in names_in(node)}
        facts = [
            f"`{name}` was {shown(value)}"
            for name, value in values.items()
            if value and value.type not in NOT_DATA
        ]
        return f"At that moment {', '.join(facts[:MOST_VALUES])}." if facts else ""


def error_site(context: FailureContext) -> ErrorSite | None:
    """None unless the trace ended in an exception."""
    crash, failure = context.trace.crash, context.failure
    if not failure.error_kinds or not context.trace.answers or not crash or len(crash.span) != 4:
        return None
    raised_at = context.trace.answers.first_error
    if context.place(crash.step)[0] != raised_at.file:
        return None
    source, (line, last_line, column, last_column) = context.source(raised_at.file), crash.span
    first, last = (line, column), (last_line, last_column)
    holding = [node for node in source.nodes if start(node) <= first and last <= end(node)]
    if not holding:
        return None
    node = holding[-1]
    if isinstance(node, ast.For):  # Python 3.11 blames the whole statement.
        node = node.iter
    elif isinstance(node, ast.If | ast.While):
        node = node.test
    return ErrorSite(context, crash, source, node, (raised_at.file, raised_at.line))
