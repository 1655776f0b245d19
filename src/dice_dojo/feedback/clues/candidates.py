"""The changes that are worth trying on a failing call."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from dice_dojo.core.calls import Answers
from dice_dojo.core.cases import Cases
from dice_dojo.core.values import show
from dice_dojo.feedback.clues.block_edits import block_edits
from dice_dojo.feedback.clues.context import FailureContext, Place, error_site
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.raised import probably_meant
from dice_dojo.feedback.clues.rewrites import rewrites
from dice_dojo.feedback.clues.slip_proofs import slips_that_ran
from dice_dojo.feedback.clues.source import LARGE, Edit, Source, names_in, source_of
from dice_dojo.feedback.clues.table_edits import restored_values, table_edits
from dice_dojo.feedback.clues.value_edits import Wanted


@dataclass(frozen=True)
class Change:
    """One or two edits to a file, on different lines."""

    file: str
    edits: tuple[Edit, ...]

    @property
    def size(self) -> int:
        return sum(edit.size for edit in self.edits)

    @property
    def places(self) -> frozenset[tuple[str, int]]:
        return frozenset((self.file, edit.line) for edit in self.edits)

    @property
    def replaced(self) -> frozenset[tuple[str, int]]:
        return frozenset((self.file, line) for edit in self.edits for line in edit.replaced)

    @property
    def moves_lines(self) -> bool:
        return any("\n" in edit.text for edit in self.edits)

    def place_in_a_trial(self, source: Source, place: Place) -> Place:
        """A trial swaps only the edited functions, so added lines move nothing below those."""
        file, line = place
        edits = self.edits if file == self.file else ()
        above = [e for e in edits if e.replaced[-1] < line <= source.end_of_top_level(e.line)]
        return file, line + sum(edit.added_lines for edit in above)

    def followed_by(self, second: Edit) -> "Change | None":
        """An edit to a line that is already edited was made from that line's new text."""
        [first] = self.edits
        if set(first.replaced).isdisjoint(second.replaced):
            return Change(self.file, (first, second))
        if self.moves_lines or "\n" in second.text:
            return None
        return Change(self.file, (replace(second, size=first.size + second.size),))


def first_changes(context: FailureContext, only_slips: bool = False) -> list[Change]:
    fixes = slip_fixes(context)
    if only_slips:
        return fixes
    found, wanted = [*fixes, *renamings(context)], wanted_by(context.call, context.trace.answers)
    for file, lines in context.trace.lines.items():
        edits = edits_near(context.source(file), lines, wanted)
        found += [Change(file, (edit,)) for edit in edits]
    return found


def second_changes(context: FailureContext, first: Change, call: Cases) -> list[Change]:
    """The first change with each edit that might correct a call that it leaves wrong."""
    tried = context.runner.attempt(call, first.file, first.edits)
    source = context.source(first.file)
    places = [(first.file, line) for line in range(1, len(source.lines) + 1)]
    lines = {place[1] for place in places if first.place_in_a_trial(source, place) in tried.lines}
    edits = edits_near(source_after(context, first), lines, wanted_by(call, tried.answers))
    return list(filter(None, map(first.followed_by, edits)))


def source_after(context: FailureContext, change: Change) -> Source:
    """With the change made, if that leaves each line its number."""
    source = context.source(change.file)
    if not change.moves_lines:
        with suppress(SyntaxError):
            return source_of(change.edits[0].applied_to(source.text))
    return source


def slip_fixes(context: FailureContext) -> list[Change]:
    fixes = [Change(file, slip.fix) for file, slip in slips_that_ran(context) if slip.is_natural]
    if (site := error_site(context)) and (meant := probably_meant(site)):
        edits = site.source.replacing(site.node, meant, "a name")
        fixes += [Change(site.place[0], (edit,)) for edit in edits]
    return fixes


def stubs_values(context: FailureContext, stub: str) -> Iterator[Change]:
    """A class that the stub gave has other values now. No trial can show what they change."""
    for file, source in context.sources():
        for edit in restored_values(source, source_of(stub)):
            yield Change(file, (edit,))


def renamings(context: FailureContext) -> Iterator[Change]:
    """A name is not known. It may be right, and the parameter or variable be called otherwise."""
    site = error_site(context)
    function = site and site.source.function_around(site.node)
    if not site or not function or context.failure.actual != "NameError":
        return
    source, unknown = site.source, site.source.quote(site.node)
    for node in ast.walk(function):
        if isinstance(node, ast.arg) or (
            isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ):
            name = node.arg if isinstance(node, ast.arg) else node.id
            first = node.lineno, node.col_offset
            last = node.lineno, node.col_offset + len(name.encode())
            edit = Edit(node.lineno, source.with_text(first, last, unknown), "a name", LARGE)
            yield Change(site.place[0], (edit,))


def edits_near(source: Source, lines: set[int], wanted: Wanted) -> list[Edit]:
    """To the lines that ran, and to the tables that they use. The smallest come first."""
    edits = [
        *block_edits(source, lines, wanted),
        *table_edits(source, lines, wanted),
        *one_line_edits(source.text, lines, wanted),
        *rewrites(source, lines),
    ]
    distinct: dict[tuple[int, str], Edit] = {}
    for edit in sorted(edits, key=lambda edit: edit.size):
        if edit.text != source.lines[edit.line - 1]:
            distinct.setdefault((edit.line, edit.text), edit)
    return list(distinct.values())


def tests_of_enums(context: FailureContext) -> list[tuple[str, ast.If]]:
    """The `if`s that ran and that look at nothing but the call's enum arguments."""
    parameters = context.trace.frames[0].arguments if context.trace.frames else {}
    pairs = zip(parameters, context.call.inputs[0], strict=False)
    enums = {name for name, value in pairs if isinstance(value, Enum)}
    tests = [(file, node) for file, _, node in context.nodes_that_ran() if isinstance(node, ast.If)]
    return [
        (file, node)
        for file, node in tests
        if enums and all(name in enums or name[0].isupper() for name in names_in(node.test))
    ]


def wanted_by(call: Cases, answers: Answers | None) -> Wanted:
    expected, constants = call.expected[0], answers.constants if answers else frozenset()
    members = [each for each in (*call.inputs[0], expected) if isinstance(each, Enum)]
    unset = answers and re.search(r"local variable '(\w+)'", answers.first_error.message)
    return Wanted(
        function=call.name,
        arguments=tuple(call.inputs[0]),
        expected=expected,
        actual=answers.values[0] if answers else None,
        members=tuple(show(member, constants) for member in members),
        unset=unset[1] if unset else "",
        expected_text=show(expected, constants),
    )
