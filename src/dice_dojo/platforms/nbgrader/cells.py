"""The text of the cells that a course stores, and how to read it back."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

SET_UP = "# Set-up: run this cell first. You need not read it. [dojo]"
SUMMARY = "# Summary: every stage, checked again. [dojo]"
REFLECTION = "reflection"
REFLECTION_HEADING = "## Reflection"
CLOSING_HEADING = "## Before you hand in"
HIDDEN_REGIONS = re.compile(r"(?ms)^ *### BEGIN (SOLUTION|HIDDEN TESTS)$.*?^ *### END \1$")
IMPORT_JUDGE = "from dice_dojo.export.graded_cell import judge"
GRADED_CELL = re.compile(IMPORT_JUDGE + r'\ncheck_stage = judge\((.+)\)\ncheck_stage\("(.+)"\)')


class Request(NamedTuple):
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


def request_in(source: str) -> Request | None:
    """A cell to which an instructor has added code is theirs, and makes no request."""
    match = GRADED_CELL.fullmatch("\n".join(code_lines(source)))
    return Request(match[2], *ast.literal_eval(f"[{match[1]}]")) if match else None
