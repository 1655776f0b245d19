"""A marker's edit to a copy of unreadable work. The student's own file is never changed.

An edit is stored as text, so that it fits in a cell of a spreadsheet:

    yacht.py:3
    -def score(dice, category)
    +def score(dice, category):
"""

import io
import json
import re
from difflib import SequenceMatcher

from dice_dojo.core.notebook import cells_of, is_notebook
from dice_dojo.errors import UnreadableError
from dice_dojo.grading.listing import is_our_cell
from dice_dojo.intake.tree import Entry
from dice_dojo.text import decode

CHANGE = re.compile(r"(?m)^(?P<label>[^-+\n].*):(?P<line>\d+)(?P<lines>(?:\n[-+].*)+)$")


def texts_of(entry: Entry) -> dict[str, str]:
    """A file's code, or that of each cell of a notebook. Empty if it is not even text."""
    try:
        text = decode(entry.read())
        if not is_notebook(entry.name, text):
            return {} if "\0" in text else {entry.name: text}
        cells = enumerate(cells_of(entry.name, text), 1)
    except UnreadableError:
        return {}
    code = {f"cell {n}": cell["source"] for n, cell in cells if cell.get("cell_type") == "code"}
    return {label: source for label, source in code.items() if not is_our_cell(source)}


def edit_between(before: dict[str, str], after: dict[str, str]) -> str:
    lines = []
    for label, text in before.items():
        old, new = text.split("\n"), after.get(label, text).split("\n")
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if kind != "equal":
                lines.append(
                    f"./{label}:{start + 1}" if label[0] in "-+" else f"{label}:{start + 1}"
                )
                lines += [f"-{line}" for line in old[start:end]]
                lines += [f"+{line}" for line in new[new_start:new_end]]
    return "\n".join(lines)


def edited(texts: dict[str, str], edit: str) -> dict[str, str] | None:
    """None if the edit does not fit these texts."""
    lines = {label: text.split("\n") for label, text in texts.items()}
    changes = list(CHANGE.finditer(edit))
    for change in reversed(changes):
        label, start = change["label"].removeprefix("./"), int(change["line"]) - 1
        old = [line[1:].rstrip() for line in change["lines"].split("\n") if line.startswith("-")]
        new = [line[1:] for line in change["lines"].split("\n") if line.startswith("+")]
        end = start + len(old)
        if label not in lines or [line.rstrip() for line in lines[label][start:end]] != old:
            return None
        lines[label][start:end] = new
    return {label: "\n".join(each) for label, each in lines.items()} if changes else None


def mended_copy(entry: Entry, edit: str) -> Entry | None:
    texts = edited(texts_of(entry), edit)
    if texts is None:
        return None
    if entry.name in texts:
        content = texts[entry.name].encode("utf-8", "replace")
    else:
        cells = cells_of(entry.name, decode(entry.read()))
        for number, cell in enumerate(cells, 1):
            cell["source"] = texts.get(f"cell {number}", cell["source"])
        content = json.dumps({"cells": cells}).encode()
    return Entry(entry.parts, len(content), lambda: io.BytesIO(content))
