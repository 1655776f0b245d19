"""A program in a worker, loaded again whenever the worker is lost.

A program is first run as it is. If it stops, the top-level statement that it was in is dropped, and
it starts again in a fresh worker.
"""

import ast
import io
import tokenize
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol

from ..errors import UnreadableError
from .calls import Answers, Calls, Column, Missing
from .definitions import annotation_names, names_bound
from .limits import Budget
from .loading import Load, Skip, TopLevel, compiled
from .program import DEFINITIONS, Program
from .runner import Runner, StoppedError, Worker

# After so many, only definitions and imports are tried for the rest of the program.
MOST_DROPPED, MOST_HUNG = 25, 2
CANNOT_LOAD = (
    "The code could not be loaded: its top level keeps failing, hanging or crashing. Move that "
    "code into functions, or remove it."
)


class KataNames(Protocol):
    """All that the core needs to know of a kata."""

    @property
    def name(self) -> str: ...

    @property
    def functions(self) -> tuple[str, ...]: ...


class Repairs:
    """A program's pieces, less the statements that have had to be dropped so far."""

    def __init__(self, program: Program) -> None:
        self.pieces = {piece.label: piece for piece in program.pieces}
        self.skips: list[Skip] = []

    @property
    def annotations_as_text(self) -> bool:
        return any(skip.why == "annotation" for skip in self.skips)

    def get_past(self, skip: Skip) -> None:
        """Raises UnreadableError when there is nothing left to try."""
        if any(each.why == "untried" for each in self.skips):
            raise UnreadableError(CANNOT_LOAD)
        if self._may_be_an_annotation(skip):
            self.skips.append(replace(skip, why="annotation"))
            return
        piece = self.pieces[skip.label]
        self.pieces[skip.label] = piece.without(piece.statements_at(skip.line))
        place = (skip.label, skip.line)
        self.skips = [each for each in self.skips if (each.label, each.line) != place] + [skip]
        hung = [each for each in self.skips if each.why in ("hung", "crashed")]
        nothing_dropped = self.pieces[skip.label].text == piece.text and not piece.runs_as_typed
        if len(self.skips) >= MOST_DROPPED or len(hung) >= MOST_HUNG or nothing_dropped:
            self._keep_only_definitions(skip)

    def _may_be_an_annotation(self, skip: Skip) -> bool:
        """As for `List[int]` without its import. Python 3.14 does not stop there."""
        piece = self.pieces[skip.label]
        if self.annotations_as_text or piece.is_cell or skip.why != "raised":
            return False
        if skip.name not in ("AttributeError", "NameError", "TypeError"):
            return False
        return any(map(annotation_names, piece.statements_at(skip.line)))

    def _keep_only_definitions(self, start: Skip) -> None:
        labels = list(self.pieces)
        for label in labels[labels.index(start.label) :]:
            piece = self.pieces[label]
            line = start.line if label == start.label else 0
            rest = [node for node in piece.tree.body if node.lineno > line]
            self.pieces[label] = piece.without([node for node in rest if not is_definition(node)])
        self.skips.append(Skip("untried", start.label, start.line))

    def caused(self, failures: list[Skip]) -> Skip | None:
        """A name may be missing only because its line was dropped. That must not end a cell."""
        if any(skip.why == "raised" for skip in self.skips):
            for skip in failures:
                if (skip.why, skip.name) == ("failed", "NameError"):
                    return replace(skip, why="raised")
        return None

    def replacing(self, functions: list[str]) -> Skip | None:
        """The statement that put a value in a function's place, as `score = score(...)` does."""
        for name in functions:
            places = [
                (label, node.lineno)
                for label, piece in self.pieces.items()
                for node in piece.tree.body
                if not names_bound(node).isdisjoint([name, "*"])
            ]
            if len(places) > 1:
                return Skip("replaced", *places[-1], name)
        return None


class LoadedProgram:
    """`corrections` are for follow-through: see `submission.py`."""

    def __init__(
        self,
        kata: KataNames,
        program: Program,
        runner: Runner,
        corrections: dict[str, bytes] | None = None,
    ) -> None:
        self.kata, self.runner, self.corrections = kata, runner, corrections or {}
        self._worker: Worker | None = None
        self._sent: dict[bytes, int] = {}
        self.swap(program)

    def swap(self, program: Program) -> None:
        """Run another program in the same worker. That is safe only for the kit's own programs."""
        self.program = program
        self._repairs = Repairs(program)
        self._is_loaded = self._has_been_called = False
        self.top_level = TopLevel([], "", [], ())
        self.constants: frozenset[str] = frozenset()  # See `Answers`.

    def with_corrections(self, corrections: dict[str, bytes]) -> "LoadedProgram":
        """The same program, without the same statements, for a worker of its own."""
        other = LoadedProgram(self.kata, self.program, self.runner, corrections)
        other.leave_out(self.skipped)
        return other

    def leave_out(self, skipped: Iterable[Skip]) -> None:
        """Do not wait again for the statements that hung or crashed when this program, or one
        with an edited line, was loaded before."""
        for skip in skipped:
            if skip.why in ("hung", "crashed"):
                self._repairs.get_past(skip)

    def close(self) -> None:
        """End the worker. The next call starts from a fresh load."""
        if self._worker:
            self._worker.close()

    @property
    def skipped(self) -> list[Skip]:
        """Each top-level statement that did not simply run, in the program's order."""
        labels = [piece.label for piece in self.program.pieces]
        skips = dict.fromkeys([*self._repairs.skips, *self.top_level.skips])
        return sorted(skips, key=lambda skip: (labels.index(skip.label), skip.line))

    def worker(self) -> Worker:
        """A worker in which the program's top level has run. Raises UnreadableError."""
        while not (self._worker and self._worker.alive and self._is_loaded):
            if not (self._worker and self._worker.alive):
                self._worker = self.runner.start(self.program.is_notebook and self._is_imported)
            skip = self._load(self._worker)
            self._is_loaded, self._has_been_called = skip is None, False
            if skip:
                self._worker.close()
                self._repairs.get_past(skip)
        return self._worker

    def call(
        self, calls: Calls, budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Answers | Missing:
        """Raises StoppedError if the calls break a limit."""
        if calls.fresh and self._has_been_called:
            self.close()
        worker = self.worker()
        self._has_been_called = True
        columns = tuple(map(self._sent_once, calls.columns))
        reply = worker.ask(replace(calls, columns=columns), budget, meanwhile)
        if isinstance(reply, Answers):
            self.constants = reply.constants
        return reply

    @property
    def _is_imported(self) -> bool:
        """A kata with no functions is a plain script, and only its cases run it."""
        return bool(self.kata.functions)

    def _sent_once(self, column: Column) -> Column:
        """Stages often share a long list of inputs, so a worker numbers and keeps each list."""
        assert isinstance(column.values, bytes)
        if column.values in self._sent:
            return Column(self._sent[column.values], column.copying)
        self._sent[column.values] = len(self._sent)
        self.runner.note_sent(column.values)
        return column

    def _load(self, worker: Worker) -> Skip | None:
        """Returns the statement that must be dropped, if there is one."""
        try:
            top_level = worker.ask(self._request(), self.runner.limits.for_loading)
        except StoppedError as stop:
            number, line = stop.place
            if not line or number >= len(self.program.pieces):
                raise UnreadableError(CANNOT_LOAD) from None
            label = self.program.pieces[number].label
            return Skip("hung" if stop.breach.is_timeout else "crashed", label, line)
        if top_level.stopped:
            return top_level.skips[-1]
        self.top_level = top_level
        self._sent = {values: number for number, values in enumerate(worker.inputs)}
        return self._repairs.caused(top_level.skips) or self._repairs.replacing(
            top_level.not_callable
        )

    def _request(self) -> Load:
        program, as_text = self.program, self._repairs.annotations_as_text
        script, cells = [], []
        for number, piece in enumerate(self._repairs.pieces.values() if self._is_imported else ()):
            if piece.is_cell:
                cells.append((piece.label, piece.shown if piece.runs_as_typed else piece.text))
            else:
                script.append((piece.label, compiled(number, piece.label, piece.text, as_text)))
        modules = {name: as_saved(text) for name, text in program.files.items()}
        return Load(
            module=self.kata.name,
            functions=self.kata.functions,
            script=script,
            cells=cells,
            pieces=[(piece.label, piece.text) for piece in program.pieces],
            files=program.data | modules,
            folder=program.folder,
            labels=[*program.texts, *program.written],
            prefers_constants=program.prefers_constants,
            corrections=self.corrections,
        )


def is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, (*DEFINITIONS, ast.Import, ast.ImportFrom))


def as_saved(source: str) -> bytes:
    """In the encoding that Python will read it in: that of its coding line, if it has one."""
    data = source.encode("utf-8", "replace")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return source.encode(encoding, "replace")
    except (SyntaxError, LookupError, UnicodeError):
        return data  # Its import will say what is wrong with that line.
