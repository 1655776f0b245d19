"""The page that shows each look-alike's two programs side by side."""

from collections import defaultdict
from typing import NamedTuple

from dice_dojo.grading.output.report import template
from dice_dojo.grading.similar.code import Code
from dice_dojo.grading.similar.fragments import Cutter, Expression
from dice_dojo.grading.similar.search import LookAlike, Side
from dice_dojo.kit.kata import Kata

LONGEST = 20_000  # The characters shown of one program.


class Line(NamedTuple):
    text: str
    shared: bool


class Column(NamedTuple):
    title: str
    files: dict[str, list[Line]]
    cut_short: bool


def look_alikes_page(found: list[LookAlike], kata: Kata) -> str:
    cutter = Cutter(kata)
    sections = ((each, columns(each, cutter)) for each in found)
    return template("similar.html").render(kata=kata.manifest, found=found, sections=sections)


def columns(look_alike: LookAlike, cutter: Cutter) -> list[Column]:
    left = list(cutter.expressions(Code(look_alike.left.program)))
    right = list(cutter.expressions(Code(look_alike.right.program)))
    return [
        column(look_alike.left, shared_lines(left, right)),
        column(look_alike.right, shared_lines(right, left)),
    ]


def shared_lines(own: list[Expression], others: list[Expression]) -> set[tuple[str, int]]:
    """The lines of which the other program has most of the fragments."""
    theirs = {fragment for expression in others for fragment in expression.shape.fragments}
    by_line: dict[tuple[str, int], set[int]] = defaultdict(set)
    for expression in own:
        by_line[expression.label, expression.line] |= expression.shape.fragments
    return {place for place, ours in by_line.items() if len(ours & theirs) > len(ours) / 2}


def column(side: Side, shared: set[tuple[str, int]]) -> Column:
    program = side.program
    # The answer comes before the files beside it, which may be long.
    texts = {piece.label: piece.text for piece in program.pieces} | program.texts
    files, room = {}, LONGEST
    for label, text in texts.items():
        if text.strip() and room > 0:
            lines = enumerate(text[:room].rstrip().split("\n"), 1)
            files[label] = [Line(line, (label, number) in shared) for number, line in lines]
        room -= len(text)
    return Column(side.title, files, cut_short=room < 0)
