"""Feedback for Canvas's Re-Upload Submissions.

Canvas finds the student by the user id and file id in a name, and shows the file under the name
of the student's own. So the feedback must be a file of the same kind, and is a copy with notes.
"""

import io
import json
import textwrap
import zipfile
from typing import Any

from dice_dojo.errors import UnreadableError
from dice_dojo.grading.listing import with_comments
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.platform import add_to_zip
from dice_dojo.grading.uploads import Upload, small_text, suffix_of
from dice_dojo.text import decode

WIDTH = 98


def with_feedback(upload: Upload, text: str, mark: Mark) -> str | bytes | None:
    entry, suffix = upload.files[0], suffix_of(upload.item)
    if suffix in (".py", ".pyw", ".txt", ".md", ""):
        return as_comments(text) + with_comments(small_text(entry), entry.name, mark.line_comments)
    if suffix == ".ipynb":
        try:
            notebook = json.loads(decode(entry.read()))
            for number, cell in enumerate(notebook["cells"] if entry.name == mark.file else [], 1):
                source = "".join(cell["source"])
                cell["source"] = with_comments(source, f"cell {number}", mark.line_comments)
            return in_notebook(text, notebook)
        except (UnreadableError, ValueError, LookupError, TypeError, RecursionError):
            return in_notebook(text, {"cells": [], "metadata": {}, "nbformat_minor": 4})
    if suffix == ".zip":
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            add_to_zip(archive, "feedback.txt", text)
        return buffer.getvalue()
    return None


def as_comments(text: str) -> str:
    lines = wrapped_lines(text)
    lines += ["", f"Your file follows. Its line 1 is line {len(lines) + 4} here.", "-" * WIDTH]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def wrapped_lines(text: str) -> list[str]:
    lines = []
    for line in text.strip().split("\n"):
        margin = " " * (len(line) - len(line.lstrip()))
        lines += textwrap.wrap(line, WIDTH, subsequent_indent=margin) or [""]
    return lines


def in_notebook(text: str, notebook: dict[str, Any]) -> str:
    """Outputs are dropped, as a class's plots would make the zip too large to upload."""
    source = textwrap.indent("\n".join(wrapped_lines(text)), "    ")
    note = {"cell_type": "markdown", "metadata": {}, "source": source}
    cells = notebook["cells"]
    if any("id" in cell for cell in cells):
        note["id"] = "dojo-feedback"
    cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in cells]
    return json.dumps(notebook | {"nbformat": 4, "cells": [note, *cells]}, indent=1)
