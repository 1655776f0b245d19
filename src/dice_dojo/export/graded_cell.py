"""What the hidden part of a graded cell calls. Courses store that call, so it must keep working.

It asks `dojo check` about the notebook's file, and never about the objects in the kernel.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from dice_dojo.kit.kit import Kit


class StageFailed(Exception):
    """Jupyter shows the message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


class NotGraded(Exception):
    """There is no verdict. Our course settings leave the score empty."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not graded: {self}"]


@cache
def verdict(kit: Path, kata: str, notebook: Path, saved: int, extensions: bool) -> dict[str, Any]:
    """`saved` is the file's time, so that a saved change is judged afresh."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", "dice_dojo", "--kit", str(kit), "check"]
    command += [kata, str(notebook), "--json", *["--extensions"] * extensions]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    try:
        record: dict[str, Any] = json.loads(run.stdout)
    except ValueError:
        return {"status": "unreadable", "remarks": [run.stderr.strip()]}
    return record


def judge(name: str, kit: str | None = None) -> Callable[[str], None]:
    kata = (Kit(Path(kit)) if kit else Kit()).kata(name)

    def check_stage(stage_id: str) -> None:
        stage, notebook = kata.stage(stage_id), Path(f"{name}.ipynb").resolve()
        record = verdict(kata.root, name, notebook, notebook.stat().st_mtime_ns, stage.extension)
        if record["status"] != "graded":
            raise NotGraded(" ".join(record["remarks"]))
        result = next(each for each in record["stages"] if each["id"] == stage.id)
        remarks = record["remarks"] if stage == kata.stages[0] else []
        print(outcome_text(stage.title, result["outcome"] == "passed", result["message"], remarks))

    return check_stage


def outcome_text(title: str, passed: bool, message: str, remarks: list[str]) -> str:
    """A graded cell's output. For a stage that did not pass, it is raised."""
    text = "\n\n".join(filter(None, [f"{title}: passed." * passed, message, *remarks]))
    if not passed:
        raise StageFailed(text)
    return text
