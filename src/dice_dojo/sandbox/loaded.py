"""A program in a worker, loaded again whenever the worker is lost."""

import io
import tokenize
from collections.abc import Callable, Iterable
from dataclasses import replace

from dice_dojo.errors import UnreadableError
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.calls import Answers, Calls, Column, Missing
from dice_dojo.sandbox.compiling import Statement
from dice_dojo.sandbox.limits import Budget
from dice_dojo.sandbox.load import Load, Skip, Step
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import Runner, StoppedError, Worker

# After this many top-level statements hang or crash, only definitions are tried. After twice as
# many, the program is not judged.
STUCK = 3


def as_saved(source: str) -> bytes:
    """In the encoding that Python will read it in: that of its coding line, if it has one."""
    data = source.encode("utf-8", "replace")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return source.encode(encoding, "replace")
    except (SyntaxError, LookupError, UnicodeError):
        return data  # Its import will say what is wrong with that line.


class LoadedProgram:
    def __init__(self, kata: Kata, program: Program, runner: Runner) -> None:
        self.kata, self.runner = kata, runner
        self._worker: Worker | None = None
        self._sent: dict[bytes, int] = {}
        self.swap(program)

    def swap(self, program: Program) -> None:
        """Run another program in the same worker. That is safe only for the kit's own programs."""
        self.program = program
        self._statements = program.statements()
        self._stuck: set[int] = set()
        self._skips: dict[int, Skip] = {}
        self._is_loaded = False
        self.printed = ""  # By the top level.
        self.twins: tuple[str, ...] = ()  # See `TopLevel`.
        self.constants: frozenset[str] = frozenset()  # See `Answers`.

    def leave_out(self, skipped: Iterable[tuple[Statement, Skip]]) -> None:
        """Do not wait again for the statements that hung or crashed when this program, or one
        with other statements edited, was loaded before."""
        for before, skip in skipped:
            for index, statement in enumerate(self._statements):
                if skip.why in ("hung", "crashed") and statement.is_same(before):
                    self._stuck.add(index)
                    self._skips[index] = skip

    def close(self) -> None:
        """End the worker. The next call starts from a fresh load."""
        if self._worker:
            self._worker.close()

    @property
    def skipped(self) -> list[tuple[Statement, Skip]]:
        """Each top-level statement that did not simply run, and why."""
        return [(self._statements[index], skip) for index, skip in sorted(self._skips.items())]

    def worker(self) -> Worker:
        """A worker in which the program's top level has run."""
        if self._worker and self._worker.alive and self._is_loaded:
            return self._worker
        return self._load()

    def call(
        self, calls: Calls, budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Answers | Missing:
        """Raises StoppedError if the calls break a limit."""
        worker = self.worker()
        columns = tuple(map(self._sent_once, calls.columns))
        reply = worker.ask(replace(calls, columns=columns), budget, meanwhile)
        if isinstance(reply, Answers):
            self.constants = reply.constants
        return reply

    def _sent_once(self, column: Column) -> Column:
        """Stages often share a long list of inputs, so a worker numbers and keeps each list."""
        assert isinstance(column.values, bytes)
        if column.values in self._sent:
            return Column(self._sent[column.values], column.copying)
        self._sent[column.values] = len(self._sent)
        self.runner.note_sent(column.values)
        return column

    def _load(self) -> Worker:
        self._is_loaded = False
        seconds = self.runner.limits.seconds
        imports = frozenset(n for n, each in enumerate(self._statements) if each.is_import)
        while len(self._stuck) < 2 * STUCK:
            if not (self._worker and self._worker.alive):
                self._worker = self.runner.start()
            try:
                top_level = self._worker.ask(self._request(), Budget(seconds, seconds, imports))
            except StoppedError as stop:
                if stop.step in self._stuck or not self._statements:
                    break
                self._stuck.add(stop.step)
                self._skips[stop.step] = Skip("hung" if stop.breach.is_timeout else "crashed")
            else:
                self._skips |= top_level.skips
                self.printed, self.twins = top_level.printed, top_level.twins
                self._sent = {values: n for n, values in enumerate(self._worker.inputs)}
                self._is_loaded = True
                return self._worker
        raise UnreadableError(
            "The code could not be loaded: its top level keeps hanging or crashing. Move that "
            "code into functions, or remove it."
        )

    def _left_out(self) -> set[int]:
        """The statements that hung or crashed, and those that may no longer be tried."""
        left_out = set(self._stuck)
        if len(self._stuck) >= STUCK:
            start = sorted(self._stuck)[STUCK - 1]
            for index, statement in enumerate(self._statements[start:], start):
                if not statement.is_definition:
                    left_out.add(index)
                    self._skips.setdefault(index, Skip("untried"))
        return left_out

    def _request(self) -> Load:
        program, left_out = self.program, self._left_out()
        supplies = {piece.label: piece.supplies for piece in program.pieces}
        steps = []
        for index, statement in enumerate(self._statements):
            code = None if index in left_out else statement.code
            label = statement.label
            later = statement.later_annotations
            steps.append(Step(label, code, statement.is_definition, supplies[label], later))
        modules = {name: as_saved(text) for name, text in program.files.items()}
        return Load(
            module=self.kata.name,
            statements=steps,
            is_notebook=program.is_notebook,
            files=program.data | modules,
            folder=program.folder,
            labels=[*program.texts, *program.written],
            functions=self.kata.functions,
        )
