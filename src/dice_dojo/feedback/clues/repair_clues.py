"""What a student is told of a proved repair. It never gives the edit away."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from dice_dojo.feedback.clue import Clue
from dice_dojo.feedback.clues.block_edits import MISSING_ABOVE, MISSING_BELOW
from dice_dojo.feedback.clues.candidates import Change
from dice_dojo.feedback.clues.context import FailureContext
from dice_dojo.feedback.clues.source import Edit
from dice_dojo.feedback.clues.table_edits import A_TABLE, CHANGED_VALUE

# By what an edit to several lines is about.
NEEDS = {
    A_TABLE: "This table has a mistake, here or just below.",
    MISSING_ABOVE: "A line is missing above this one.",
    "its indentation": "The lines from here on have the wrong indentation.",
    "the order of two tests": "This test and the next one are in the wrong order.",
    "the order of two lines": "This line and the next one are in the wrong order.",
}


def repair_clues(context: FailureContext, change: Change, rivals: list[Change]) -> list[Clue]:
    edits = sorted(change.edits, key=lambda edit: edit.line)
    lines = context.source(change.file).lines
    needs = [what_it_needs(edit, lines[edit.line - 1]) for edit in edits]
    if len(edits) > 1:
        texts = [need or "This line needs a small change." for need in needs]
        texts[-1] += " With both changes, the stage passes."
    elif needs[0]:
        texts = [f"{needs[0]} Once that is corrected, the stage passes."]
    else:
        texts = ["One small change to this line makes the stage pass."]
    for rival in rivals if len(edits) == 1 else []:
        in_file = "" if rival.file == change.file else f"{rival.file}, "
        texts[0] += f" The mistake may instead be in {in_file}line {rival.edits[0].line}."
    return [
        replace(
            context.clue("repair", (change.file, edit.line), text, gist_of(edit)),
            edit=edit.text,
            about=edit.about,
        )
        for edit, text in zip(edits, texts, strict=True)
    ]


def what_it_needs(edit: Edit, old_line: str) -> str:
    """For an edit that is not a small change within the line that is shown."""
    if edit.about == CHANGED_VALUE:
        return "This value is not as it was in the file that you started from."
    if "\n" not in edit.text:
        return ""
    if edit.about == MISSING_BELOW:
        new_line = edit.text.split("\n")[1]
        if indent_of(new_line) < indent_of(old_line):
            return "A line is missing below this one, with less indentation."
        return "A line is missing below this one."
    return NEEDS.get(edit.about, "This line is in the wrong place.")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def gist_of(edit: Edit) -> str:
    return f"one small mistake ({edit.about})"


def table_instead(context: FailureContext, repair: Change) -> Iterator[Clue]:
    """An edit to the way a table is read may only make up for a mistake in the table."""
    source, [edit, *others] = context.source(repair.file), repair.edits
    for node in [] if others else source.nodes:
        if not isinstance(node, ast.Subscript) or node.lineno != edit.line:
            continue
        if source.quote(node) not in edit.text:
            place = context.top_level_assignment(source.quote(node.value))
            if place and place not in repair.places:
                text = f"Line {edit.line} reads this table. The mistake may be here or there."
                yield context.clue("likely", place, text, "a table does not fit its use")
                return
