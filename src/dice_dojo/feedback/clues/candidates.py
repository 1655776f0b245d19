"""The edits that are worth trying on a failing call."""

import ast
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from dice_dojo.feedback.clues import patterns
from dice_dojo.feedback.clues.edits import one_line_edits
from dice_dojo.feedback.clues.edits.statements import indentations
from dice_dojo.feedback.clues.names import probably_meant
from dice_dojo.feedback.clues.scene import Scene
from dice_dojo.feedback.clues.source import SMALL, Edit, block_of
from dice_dojo.feedback.clues.spot import spot_of
from dice_dojo.judge.expected import show

MOST_FIXES = 3


class Candidate(NamedTuple):
    file: str
    edit: Edit

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.edit.line


def slip_fixes(scene: Scene) -> list[Candidate]:
    suspects = patterns.suspects(scene)
    return [Candidate(file, slip.fix[0]) for file, slip in suspects if slip.is_tidy]


def respelling(scene: Scene) -> list[Candidate]:
    if (spot := spot_of(scene)) and (meant := probably_meant(spot)):
        edits = spot.source.replacing(spot.node, meant, "a name")
        return [Candidate(spot.place[0], edit) for edit in edits]
    return []


def constants_of(scene: Scene) -> list[str]:
    """The failing call's enum members, and the number that it should give."""
    expected, answers = scene.call.expected[0], scene.trace.answers
    plain = answers.constants if answers else frozenset()
    members = [each for each in (*scene.call.inputs[0], expected) if isinstance(each, Enum)]
    numbers = [str(expected)] if type(expected) is int else []
    return [show(member, plain) for member in members] + numbers


def small_edits(scene: Scene) -> list[Candidate]:
    """To the lines that ran. A line beside them may not have run because of its indentation."""
    found, constants = [], constants_of(scene)
    for file, lines in scene.trace.lines.items():
        source = scene.source(file)
        edits = one_line_edits(source.text, lines, constants)
        for node in source.nodes:
            if not isinstance(node, ast.stmt) or node.lineno in lines:
                continue
            if any(each.lineno in lines for each in block_of(source, node)):
                edits += indentations(source, node)
        found += [Candidate(file, edit) for edit in edits]
    return sorted(found, key=lambda candidate: candidate.edit.size)


def second_edits(scene: Scene, fixes: list[Candidate]) -> list[Candidate]:
    """A line with one slip may have another."""
    found = []
    for file, fix in fixes[:MOST_FIXES]:
        with suppress(SyntaxError):
            edits = one_line_edits(fix.applied_to(scene.source(file).text), [fix.line])
            found += [Candidate(file, edit) for edit in edits if edit.size == SMALL]
    return found
