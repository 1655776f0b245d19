"""Know when the definition that Python holds is not the one that the notebook shows."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dice_dojo.export.checker.outcomes import Outcome, paragraphs
from dice_dojo.export.checker.running import Names, error_lines

ANSWER_CELL = "answer-"  # An answer cell's id is this and the name that it defines.
DEFINED_NAME = re.compile(r"(?m)^(?:def|class)\s+(\w+)")
CALLED_NAME = re.compile(r"(\w+)\(")


@dataclass(frozen=True)
class CellRun:
    """The last run of a cell that defines a name. With an `error`, it did not get that far."""

    source: str
    value: Any
    error: list[str]
    saved_at: float | None  # When the notebook had last been saved.


class History:
    def __init__(self, names: Names) -> None:
        self.names, self.folder = names, Path.cwd()
        self.runs: dict[str, CellRun] = {}

    def after_cell(self, result: Any) -> None:
        """IPython calls this. A cell that was not run for a user has no result."""
        if result is None:
            return
        source = result.info.raw_cell
        error = result.error_before_exec or result.error_in_exec
        defined = set(DEFINED_NAME.findall(source))
        cell_id = getattr(result.info, "cell_id", None) or ""
        if error and cell_id.startswith(ANSWER_CELL):  # The slip may be in the word `def`.
            defined.add(cell_id.removeprefix(ANSWER_CELL))
        for name in defined:
            value, before = self.names.get(name), self.runs.get(name)
            is_old = result.error_before_exec or value is (before.value if before else None)
            lines = self.describe(error) if error and is_old else []
            self.runs[name] = CellRun(source, value, lines, self.saved_at())

    def describe(self, error: BaseException) -> list[str]:
        if not isinstance(error, SyntaxError):
            return error_lines(error, self.names)
        line = f"in line {error.lineno}: {(error.text or '').strip()}"
        return [f"{type(error).__name__}: {error.msg}", line]

    def notebook(self) -> Path:
        """Jupyter and VS Code say which file this is. Elsewhere the path names no file."""
        told = self.names.get("__session__") or self.names.get("__vsc_ipynb_file__")
        return self.folder / Path(told or os.environ.get("JPY_SESSION_NAME", "")).name

    def saved_at(self) -> float | None:
        return self.notebook().stat().st_mtime if self.notebook().is_file() else None

    def was_edited(self, run: CellRun) -> bool:
        """Whether the notebook has been saved since the run, without the cell as it then was."""
        if self.saved_at() in (None, run.saved_at):
            return False
        try:
            cells = json.loads(self.notebook().read_bytes())["cells"]
        except (OSError, ValueError):  # It is being saved just now.
            return False
        return run.source.split() not in ["".join(cell["source"]).split() for cell in cells]

    def doubt_about(self, functions: list[str]) -> Outcome | None:
        """Why checking these functions, or the ones that they call, would mislead."""
        waiting, seen = list(functions), set()
        while waiting:
            name = waiting.pop(0)
            if name in seen or name not in self.runs:
                continue
            seen.add(name)
            run = self.runs[name]
            if run.error:
                headline = f"The cell that defines {name} failed when it last ran:"
                advice = "Correct that cell, and run it again."
                return Outcome("not run", paragraphs(headline, run.error, advice))
            if self.was_edited(run):
                text = (
                    f"The cell that defines {name} was changed or deleted after it last ran, so "
                    f"Python still has the old {name}.\nRun that cell again, or restart the kernel."
                )
                return Outcome("not run", text)
            waiting += CALLED_NAME.findall(run.source)
        return None
