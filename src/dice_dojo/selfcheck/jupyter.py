"""What a notebook's cells call. Nothing here raises, so Run All reaches the summary."""

import builtins
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.limits import Budget
from ..core.student import message_of
from ..errors import DojoError, UnreadableError
from .files import FileChecks
from .live import LiveProgram, OutOfTime, TimeLimit
from .stages import Checker, Outcome, PublicKata, PublicStage

SIGNS = {"right": "✓", "partly checked": "?", "wrong": "✗", "not run": "✗", "not written yet": "·"}
IF_MISSING = "Run each cell above this one, and keep the names that they came with."
IN_MEMORY = (
    "This checked the code that Python holds now, as the saved notebook could not be {}.\n"
    "Grading runs every cell of the saved notebook, from the top, so delete old attempts.\n"
    "If you have renamed the notebook, restart the kernel."
)
ONLY_WHEN_SAVED = (
    "The code that Python holds now passes this stage, but the saved notebook does not.\n"
    "Save it. Then look further down for an old attempt, or for a line such as `sum = 0`,\n"
    "and check that you have not deleted a cell that your answer needs."
)


def error_from(call: Callable[[], object]) -> str:
    try:
        call()
    except NotImplementedError:
        raise
    except Exception as error:
        return type(error).__name__
    return "no error"


class NotebookChecks:
    """`optional` has the ids of the stages that are worth no points."""

    def __init__(
        self, name: str, stages: list[PublicStage], optional: list[str], table: str | None
    ) -> None:
        functions = dict.fromkeys(function for stage in stages for function in stage.functions)
        self.kata = PublicKata(name, tuple(functions))
        self.stages, self.optional = {stage.id: stage for stage in stages}, optional
        self.module, self.folder = sys.modules["__main__"], Path.cwd()
        self.checker = Checker(self.folder / table if table else None, IF_MISSING)
        # Jupyter and VS Code say which file this is.
        names = vars(self.module)
        told = names.get("__session__") or names.get("__vsc_ipynb_file__")
        self.filename = Path(told or os.environ.get("JPY_SESSION_NAME") or f"{name}.ipynb").name

    def in_memory(self, stage: PublicStage) -> Outcome:
        """A script is in no function, so only its saved cell can be run again."""
        try:
            if stage.functions:
                return self.checker.check(stage, LiveProgram(self.kata, self.module))
            with closing(
                FileChecks(self.kata, self.folder / self.filename, self.checker)
            ) as checks:
                outcome = checks.check(stage)
            return replace(
                outcome, text=f"{outcome.text}\nThis ran the notebook as it was last saved."
            )
        except DojoError as error:
            return Outcome("not run", str(error))

    def check_stage(self, stage_id: str) -> None:
        """nbgrader's Validate takes anything on stderr for a failure, and Jupyter shows it red."""
        outcome = self.in_memory(self.stages[stage_id])
        if outcome.passed:
            print(outcome.text)
        elif stage_id in self.optional:
            print(f"This stage is optional. {outcome.text}")
        else:
            print(outcome.text, file=sys.stderr)

    @contextmanager
    def trying(self, stage_id: str) -> Iterator[None]:
        """Tell of an error in a line or two, and let the cells below run."""
        seconds = self.stages[stage_id].seconds * 2
        try:
            with TimeLimit(Budget(seconds, 0)):
                yield
        except NotImplementedError:
            print("Not written yet.")
        except OutOfTime:
            print(
                f"Your code did not finish within {seconds:g} s. Look for a loop that never ends."
            )
        except (Exception, SystemExit) as error:
            print(f"Your code raised {type(error).__name__}: {message_of(error)}".rstrip(": "))
            student = LiveProgram(self.kata, self.module).kernel.student
            _, line = student.place_of(error)
            for text in student.cell.split("\n")[line - 1 : line]:
                print(f"in line {line}: {text.strip()}")

    def check_all(self) -> None:
        """Mark the saved notebook in a fresh process, as grading will."""
        path = self.folder / self.filename
        if not path.is_file():
            self.summarise_memory("found")
            return
        saved = time.strftime("%H:%M:%S on %d %B", time.localtime(path.stat().st_mtime))
        try:
            with closing(FileChecks(self.kata, path, self.checker)) as checks:
                outcomes = [checks.check(stage) for stage in self.stages.values()]
                unmet = self.summarise(outcomes)
                if unmet and unmet.functions and self.in_memory(unmet).passed:
                    print(f"\n{ONLY_WHEN_SAVED}")
                print(*checks.notes(), sep="\n")
        except UnreadableError as error:
            print(f"The saved notebook cannot be marked. {error}")
        except (DojoError, OSError):  # Python in a browser cannot start a process.
            self.summarise_memory("run here")
            return
        print(f"This marked {path.name} as it was saved at {saved}.")
        print("If you have changed it since then, save it and run this cell again.")

    def summarise_memory(self, cause: str) -> None:
        self.summarise([self.in_memory(stage) for stage in self.stages.values()])
        print(f"\n{IN_MEMORY.format(cause)}")

    def summarise(self, outcomes: list[Outcome]) -> PublicStage | None:
        """Returns the stage to go on with."""
        width = max(len(stage.title) for stage in self.stages.values())
        counted = {}
        for number, stage in enumerate(self.stages.values(), 1):
            outcome = outcomes[number - 1]
            sign, words = SIGNS[outcome.state], str(outcome.state)
            if outcome.found.cases_counted and not outcome.passed:
                words += (
                    f": {outcome.found.cases_passed} of {outcome.found.cases_counted} cases pass"
                )
            if stage.id not in self.optional:
                counted[number] = outcome
            elif not outcome.passed:
                sign, words = "·", "optional, not done"
            print(f"{sign} {number:2}. {stage.title:{width}}  {words}")
        states = [outcome.state for outcome in counted.values()]
        print(f"\nRight: {states.count('right')} of {len(states)} stages.")
        if "partly checked" in states:
            print(f"Passing so far, but only partly checked: {states.count('partly checked')}.")
            print("Such a stage may still be wrong: grading tries more.")
        if any(outcome.may_gain for outcome in counted.values()):
            print("Grading may give more: a stage counts if only an earlier function is at fault.")
        for number, outcome in counted.items():
            if not outcome.passed:
                print(f"Go on with stage {number}.\n\n{outcome.text}")
                return list(self.stages.values())[number - 1]
        return None


def set_up(name: str, stages: list[dict[str, Any]], optional: list[str], table: str | None) -> None:
    """Add four built-in names. They are not among the notebook's own, so `%reset` leaves them."""
    checks = NotebookChecks(name, [PublicStage(**stage) for stage in stages], optional, table)
    vars(builtins).update(check_stage=checks.check_stage, check_all=checks.check_all)
    vars(builtins).update(trying=checks.trying, error_from=error_from)
    print("Ready.")
