"""What the hand-out's tests call."""

import importlib
import traceback
from pathlib import Path
from typing import Any

from dice_dojo.export.checker.outcomes import Outcome
from dice_dojo.export.checker.running import OutOfTime, TimeLimit, unattended
from dice_dojo.export.checker.stages import Checker, PublicStage

LOADING_SECONDS = 30


class FileChecks:
    def __init__(self, module: str, table: Path | None) -> None:
        self.module, self.filename = module, f"{module}.py"
        self.checker = Checker(table, f"Add it to {self.filename}, as README.md has it.")

    def check(self, **stage: Any) -> Outcome:
        limit = TimeLimit(LOADING_SECONDS)
        try:
            with unattended(), limit:
                module = importlib.import_module(self.module)
        except SyntaxError as error:
            place = f"{Path(error.filename or self.filename).name}, line {error.lineno}"
            return Outcome("not run", f"Python cannot read {place}: {error.msg}")
        except OutOfTime:
            return Outcome("not run", f"Loading {self.filename} {limit.breach()}")
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if Path(frame.filename).name == self.filename]
            place = f"{self.filename}, line {lines[-1]}," if lines else self.filename
            return Outcome("not run", f"{place} fails as it loads: {type(error).__name__}: {error}")
        return self.checker.check(PublicStage(**stage), vars(module))
