"""All that is known of one failing call, for the finders of clues to look through."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dice_dojo.feedback.clue import Clue, Kind
from dice_dojo.feedback.clues.bench import Bench
from dice_dojo.feedback.clues.source import Placed, Source, source_of
from dice_dojo.judge.cases import Cases
from dice_dojo.judge.failure import Failure, Finding
from dice_dojo.sandbox.trace import Traced, Value
from dice_dojo.text import printable, shorten

Place = tuple[str, int]  # A file and a line.


@dataclass
class Scene:
    """Steps and frames go by their numbers in `trace`."""

    bench: Bench
    finding: Finding
    call: Cases  # The failing call by itself.
    trace: Traced

    @property
    def failure(self) -> Failure:
        return self.finding.failure

    def clue(self, kind: Kind, place: Place, text: str, gist: str, edit: str | None = None) -> Clue:
        source = self.bench.program.quote(*place)
        return Clue(kind, *place, printable(text), printable(gist), printable(source), edit)

    def source(self, file: str) -> Source:
        return source_of(self.bench.program.texts[file])

    def place(self, step: int) -> Place:
        return self.trace.steps[step].file, self.trace.steps[step].line

    def statement(self, step: int) -> ast.stmt | None:
        file, line = self.place(step)
        return self.source(file).statement_at(line)

    def quote(self, step: int, node: Placed) -> str:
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

    def nodes_that_ran(self) -> Iterator[tuple[str, Source, Placed]]:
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
        files = [*self.trace.lines, *(piece.label for piece in self.bench.program.pieces)]
        return [(file, self.source(file)) for file in self.bench.program.texts if file in files]


def shown(value: Value) -> str:
    return f"`{shorten(value.text, 50)}`"
