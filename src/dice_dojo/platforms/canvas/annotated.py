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
from dice_dojo.grading.download.uploads import Upload, small_text, suffix_of
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.output import report, returns
from dice_dojo.grading.task import Task
from dice_dojo.platforms.canvas.download import readings
from dice_dojo.text import decode

WIDTH = 98


def feedback_file(mark: Mark, uploads: list[Upload], task: Task) -> tuple[str, str | bytes] | None:
    """It answers the file that was marked, or else any that can hold feedback."""
    text = report.feedback_text(mark, task, personal=not mark.sender.group)  # All members get it.
    for upload in sorted(uploads, key=lambda upload: not holds(upload, mark.file)):
        prefix = prefix_of(upload)
        content = with_feedback(upload, text) if prefix and upload.files else None
        if content:
            return f"{prefix}_feedback{suffix_of(upload.item)}", content
    return None


def holds(upload: Upload, file: str) -> bool:
    return any(entry.parts[0] == file.partition("/")[0] for entry in upload.files)


def prefix_of(upload: Upload) -> str:
    """Canvas takes the first two numbers between underscores for the ids, so a name has none."""
    reading = next(each for each in readings(upload.item) if each.user == upload.sender.id)
    if not reading.file_id:
        return ""
    if upload.item.startswith(("anon_", "LATE_anon_")):
        return f"anon_{reading.user}_{reading.file_id}"
    name = reading.name.replace("_", "")
    if not name or name.isdigit():
        name = f"student{name}"
    return f"{name}_{reading.user}_{reading.file_id}"


def with_feedback(upload: Upload, text: str) -> str | bytes | None:
    entry, suffix = upload.files[0], suffix_of(upload.item)
    if suffix in (".py", ".pyw", ".txt", ".md", ""):
        return as_comments(text) + small_text(entry)
    if suffix == ".ipynb":
        try:
            return in_notebook(text, json.loads(decode(entry.read())))
        except (UnreadableError, ValueError, LookupError, TypeError, RecursionError):
            return in_notebook(text, {"cells": [], "metadata": {}, "nbformat_minor": 4})
    if suffix == ".zip":
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            returns.add(archive, "feedback.txt", text)
        return buffer.getvalue()
    return None


def as_comments(text: str) -> str:
    lines = folded(text)
    lines += ["", f"Your file follows. Its line 1 is line {len(lines) + 4} here.", "-" * WIDTH]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def folded(text: str) -> list[str]:
    lines = []
    for line in text.strip().split("\n"):
        margin = " " * (len(line) - len(line.lstrip()))
        lines += textwrap.wrap(line, WIDTH, subsequent_indent=margin) or [""]
    return lines


def in_notebook(text: str, notebook: dict[str, Any]) -> str:
    """Outputs are dropped, as a class's plots would make the zip too large to upload."""
    source = textwrap.indent("\n".join(folded(text)), "    ")
    note = {"cell_type": "markdown", "metadata": {}, "source": source}
    cells = notebook["cells"]
    if any("id" in cell for cell in cells):
        note["id"] = "dojo-feedback"
    cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in cells]
    return json.dumps(notebook | {"nbformat": 4, "cells": [note, *cells]}, indent=1)
