"""Lay two programs side by side, and mark the lines that they share."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dice_dojo.core.program import Program
from dice_dojo.grading.listing import is_our_cell
from dice_dojo.grading.look_alikes.fragments import Code, Fragmenter
from dice_dojo.grading.look_alikes.search import LookAlike, Side
from dice_dojo.kit.kata import Kata

LONGEST = 20_000  # The characters shown of one program.
Place = tuple[str, int]  # A file and a line.
Fragments = dict[Place, Sequence[int]]


class ShownLine(NamedTuple):
    text: str
    shared: bool


class Column(NamedTuple):
    title: str
    files: dict[str, list[ShownLine]]
    cut_short: bool


def side_by_side(found: list[LookAlike], kata: Kata) -> Iterator[tuple[LookAlike, list[Column]]]:
    fragmenter = Fragmenter(kata)
    sides = (side for each in found for side in (each.left, each.right))
    programs = {id(side.program): side.program for side in sides}  # Most are in several pairs.
    fragments = {key: fragments_by_line(program, fragmenter) for key, program in programs.items()}
    for look_alike in found:
        yield look_alike, columns(look_alike, fragments)


def fragments_by_line(program: Program, fragmenter: Fragmenter) -> Fragments:
    found: dict[Place, set[int]] = defaultdict(set)
    for expression in fragmenter.expressions(Code(program)):
        found[expression.label, expression.line] |= expression.shape.fragments
    return {place: array("q", hashes) for place, hashes in found.items()}


def columns(look_alike: LookAlike, fragments: dict[int, Fragments]) -> list[Column]:
    left, right = fragments[id(look_alike.left.program)], fragments[id(look_alike.right.program)]
    return [
        column(look_alike.left, shared_lines(left, right)),
        column(look_alike.right, shared_lines(right, left)),
    ]


def shared_lines(own: Fragments, other: Fragments) -> set[Place]:
    """The lines of which the other program has most of the fragments."""
    theirs = set().union(*other.values())
    return {place for place, ours in own.items() if len(theirs.intersection(ours)) > len(ours) / 2}


def column(side: Side, shared: set[Place]) -> Column:
    program = side.program
    # The answer comes before the files beside it, which may be long.
    texts = {piece.label: piece.text for piece in program.pieces} | program.texts
    typed = {piece.label: piece.shown for piece in program.pieces}
    files, room = {}, LONGEST
    for label, text in texts.items():
        if is_our_cell(typed.get(label, text)):
            continue
        if text.strip() and room > 0:
            lines = enumerate(text[:room].rstrip().split("\n"), 1)
            files[label] = [ShownLine(line, (label, number) in shared) for number, line in lines]
        room -= len(text)
    return Column(side.title, files, cut_short=room < 0)
