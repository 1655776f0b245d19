"""A traced call as a listing that fits a screen."""

import ast
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile
from operator import itemgetter

from dice_dojo.feedback.blocks import Block, code, prose
from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.context import FailureContext
from dice_dojo.feedback.clues.source import end, names_in
from dice_dojo.sandbox.tracing import Values
from dice_dojo.text import shorten

MOST_ROWS = 24
WIDTH, CODE_WIDTH = 74, 44
DEEPEST = 3
# How deep to follow calls, how many of a loop's first rounds to show, whether to show tests that
# were false, and whether to show later rounds that run a new line. The first to fit is used.
DETAILS = (
    (DEEPEST, 6, True, True),
    (DEEPEST, 2, True, True),
    (DEEPEST, 2, False, True),
    (1, 1, True, True),
    (1, 1, False, True),
    (0, 1, True, True),
    (0, 1, False, True),
    (0, 1, False, False),
)


@dataclass(frozen=True)
class Row:
    number: str
    text: str
    note: str = ""


def listing(context: FailureContext, clues: list[Clue]) -> tuple[Block, ...]:
    outermost = context.frames_called_by(None)[-MOST_ROWS:]
    if not outermost:
        return ()
    places = list(map(context.place, range(len(context.trace.steps))))
    kept = {places.index(clue.place) for clue in clues if clue.place in places}
    for detail in DETAILS:
        writer = RowWriter(context, kept, *detail)
        lines = laid_out([row for frame in outermost for row in writer.call(frame, 0)])
        if len(lines) <= MOST_ROWS:
            break
    else:
        half = MOST_ROWS // 2 - 1
        lines[half:-half] = [f"     ... {len(lines) - 2 * half:,} rows are left out"]
    ending = [] if writer.shows_false_tests else [prose("Some tests that were false are left out.")]
    if context.trace.answers is None:
        ending.append(prose(f"The trace stops here, after {len(context.trace.steps):,} lines."))
    return prose("Your lines as they ran, with what each one changed:"), code(*lines), *ending


@dataclass(frozen=True)
class RowWriter:
    context: FailureContext
    kept: set[int]  # The steps that are never folded away: the first on each clue's line.
    deepest: int
    first_rounds: int
    shows_false_tests: bool
    shows_new_lines: bool

    def call(self, frame: int, depth: int) -> list[Row]:
        called, steps = self.context.trace.frames[frame], self.context.steps_of[frame]
        file, _ = self.context.place(steps[0])
        arguments = ", ".join(f"{k}={shorten(v.text, 30)}" for k, v in called.arguments.items())
        where = f"in {file}" if len(self.context.trace.lines) > 1 else ""
        heading = Row("", f"{margin(depth)}{called.function}({arguments})", where)
        return [heading, *self.block(steps, depth)]

    def block(self, steps: list[int], depth: int) -> list[Row]:
        """Some steps of one frame, with each loop among them folded."""
        rows, done = [], 0
        while done < len(steps):
            loop = self.context.statement(steps[done])
            if isinstance(loop, ast.For | ast.While):
                lines = range(loop.lineno, end(loop)[0] + 1)
                taken = self.run_within(steps[done:], lines)
                rows += self.loop(taken, depth)
            else:
                line = self.line(steps[done])
                taken = self.run_within(steps[done:], range(line, line + 1))
                rows += self.one_line(taken, depth) if self.is_shown(taken) else []
            done += len(taken)
        return rows

    def loop(self, steps: list[int], depth: int) -> list[Row]:
        rounds: list[list[int]] = []
        for step in steps:
            if self.line(step) == self.line(steps[0]):
                rounds.append([])
            rounds[-1].append(step)
        # The last visit to the loop's own line only finds that it is over.
        last_rounds = 2 if len(rounds[-1]) == 1 and self.shows_new_lines else 1
        shown: list[bool] = []
        lines_seen: set[int] = set()
        for number, each in enumerate(rounds):
            at_an_end = number < self.first_rounds or number >= len(rounds) - last_rounds
            lines = set(map(self.line, each))
            runs_a_new_line = self.shows_new_lines and not lines <= lines_seen
            shown.append(at_an_end or runs_a_new_line or not self.kept.isdisjoint(each))
            lines_seen |= lines
        rows = []
        for is_shown, group in groupby(zip(shown, rounds, strict=True), key=itemgetter(0)):
            run = [each for _, each in group]
            if is_shown or len(run) == 1:
                rows += self.rounds(run, depth)
            else:
                changes = self.changes([step for each in run for step in each])
                text = f"{self.indent(steps[0], depth)}... {len(run):,} more times"
                rows.append(Row("", text, changes))
        return rows

    def is_shown(self, steps: list[int]) -> bool:
        is_false = self.context.test_result(steps[-1]) is False
        calls = any(map(self.context.frames_called_by, steps))
        return self.shows_false_tests or not is_false or calls or not self.kept.isdisjoint(steps)

    def rounds(self, rounds: list[list[int]], depth: int) -> list[Row]:
        rows = []
        for header, *body in rounds:
            rows += self.one_line([header], depth) + self.block(body, depth)
        return rows

    def one_line(self, steps: list[int], depth: int) -> list[Row]:
        """A line with a comprehension takes several steps."""
        file, line = self.context.place(steps[0])
        text = self.indent(steps[0], depth) + self.context.runner.program.quote(file, line)
        note = ", ".join(filter(None, [self.changes(steps), self.outcome(steps[-1])]))
        called = [frame for step in steps for frame in self.context.frames_called_by(step)]
        if depth >= self.deepest:
            called = [frame for frame in called if depth < DEEPEST and self.matters(frame)]
        if not called:
            return [Row(str(line), text, note)]
        inner = [row for frame in called[:MOST_ROWS] for row in self.call(frame, depth + 1)]
        back = [Row(str(line), text, note)] if note else []
        return [Row(str(line), text), *inner, *back]

    def matters(self, frame: int) -> bool:
        """A call that raised, never ended or holds a clue's line is worth the room."""
        has_a_clue = not self.kept.isdisjoint(self.context.steps_of[frame])
        return has_a_clue or self.context.trace.frames[frame].returned is None

    def outcome(self, step: int) -> str:
        context, statement = self.context, self.context.statement(step)
        frame = context.trace.steps[step].frame
        own, returned = context.steps_of[frame], context.trace.frames[frame].returned
        if step == own[-1]:
            if returned and returned.is_none and not isinstance(statement, ast.Return):
                return "the end, with no return"
            if returned:
                return f"returns {shorten(returned.text, 40)}"
            return f"raises {context.failure.actual}" if context.trace.answers else ""
        result = context.test_result(step)
        if isinstance(statement, ast.For):
            return "done" if result is False else ""
        return "" if result is None else str(result).lower()

    def changes(self, steps: list[int]) -> str:
        changed: Values = {}
        for step in steps:
            passing = comprehension_variables(self.context.statement(step))
            for name, value in self.context.trace.steps[step].changes.items():
                if name not in passing:
                    changed[name] = value
        return ", ".join(f"{name} = {shorten(value.text, 50)}" for name, value in changed.items())

    def run_within(self, steps: list[int], lines: range) -> list[int]:
        return list(takewhile(lambda step: self.line(step) in lines, steps))

    def line(self, step: int) -> int:
        return self.context.trace.steps[step].line

    def indent(self, step: int, depth: int) -> str:
        """Two spaces for each statement around it, as room is short."""
        statement, source = (
            self.context.statement(step),
            self.context.source(self.context.place(step)[0]),
        )
        around = [statement, *source.around(statement)] if statement else []
        columns = {node.col_offset for node in around if isinstance(node, ast.stmt)}
        return margin(depth) + "  " * (len(columns) - 1)


@lru_cache(maxsize=256)
def comprehension_variables(statement: ast.stmt | None) -> list[str]:
    """Since Python 3.12 they show among the function's own, for the time of their line."""
    parts = ast.iter_child_nodes(statement) if statement else []
    nodes = [node for part in parts if isinstance(part, ast.expr) for node in ast.walk(part)]
    targets = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    return [name for target in targets for name in names_in(target)]


def margin(depth: int) -> str:
    return "  | " * depth


def laid_out(rows: list[Row]) -> list[str]:
    """A note stands beside its line where there is room, and else below it."""
    width = min(CODE_WIDTH, max(len(row.text) for row in rows if row.number))
    lines = []
    for row in rows:
        left = shorten(f"{row.number:>3}  {row.text:<{width}}", WIDTH)
        if len(f"{left}  {row.note}") <= WIDTH or not row.note:
            lines.append(f"{left}  {row.note}".rstrip())
        else:
            lines += [left.rstrip(), shorten(row.note, WIDTH - 8).rjust(WIDTH)]
    return lines
