"""The graded cells that an nbgrader course stores: their source, and their output."""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

SET_UP = "# Set-up: run this cell first. You need not read it. [dojo]"
SUMMARY = "# Summary: every stage, checked again. [dojo]"
REFLECTION = "reflection"
REFLECTION_HEADING = "## Reflection"
CLOSING_HEADING = "## Before you hand in"
HIDDEN_REGIONS = re.compile(r"(?ms)^ *### BEGIN (SOLUTION|HIDDEN TESTS)$.*?^ *### END \1$")
IMPORT_JUDGE = "from dice_dojo.export.graded_cell import judge"
GRADED_CELL = re.compile(IMPORT_JUDGE + r'\ncheck_stage = judge\((.+)\)\ncheck_stage\("(.+)"\)')

Record = dict[str, Any]  # A result record, as `dojo check --json` prints it.


class StageRequest(NamedTuple):
    """What a graded cell asks of the judge."""

    stage: str
    kata: str
    kit: str | None = None


def graded_source(kata: str, stage: str, kit: Path | None, worth: str) -> str:
    """Students see the last line, which runs their self-check. Grading runs the hidden part too."""
    arguments = f"{kata!r}, {str(kit)!r}" if kit else repr(kata)
    return (
        f"# Graded: {worth}. [dojo]\n"
        "### BEGIN HIDDEN TESTS\n"
        f"{IMPORT_JUDGE}\n\n"
        f"check_stage = judge({arguments})\n"
        "### END HIDDEN TESTS\n"
        f'check_stage("{stage}")'
    )


def code_lines(source: str) -> list[str]:
    lines = source.split("\n")
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


def request_in(source: str) -> StageRequest | None:
    """A cell to which an instructor has added code is theirs, and makes no request."""
    match = GRADED_CELL.fullmatch("\n".join(code_lines(source)))
    return StageRequest(match[2], *ast.literal_eval(f"[{match[1]}]")) if match else None


class StageFailed(Exception):
    """Jupyter shows the message alone, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


class NotGraded(Exception):
    """There is no verdict. Our course settings leave the score empty."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not graded: {self}"]


def outcome_text(record: Record, stage: str) -> str:
    """A graded cell's output. Unless the stage earns something, it is raised."""
    if record["status"] != "graded":
        raise NotGraded(" ".join(record["remarks"]))
    result = next(each for each in record["stages"] if each["id"] == stage)
    passed = result["outcome"] == "passed"
    parts = ["Passed.", result["message"]] if passed else [result["message"]]
    if result is record["stages"][0]:
        parts += record["remarks"]
        if (file := record.get("file")) and Path(file).name != f"{record['kata']}.ipynb":
            parts.append(f"The marks are for {file}.")
    text = "\n\n".join(part for part in parts if part)
    if not passed and not result["score"]:
        raise StageFailed(text)
    return text


def partial_score(record: Record, stage: str) -> float | None:
    """nbgrader takes a number that a graded cell gives as that cell's score."""
    result = next(each for each in record["stages"] if each["id"] == stage)
    return None if result["outcome"] == "passed" else float(result["score"])
