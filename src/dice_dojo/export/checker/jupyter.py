"""What a notebook's cells call. Nothing here raises, so Run All reaches the summary."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dice_dojo.export.checker.history import History
from dice_dojo.export.checker.outcomes import RIGHT_SO_FAR, Outcome
from dice_dojo.export.checker.running import Names, OutOfTime, TimeLimit, error_lines
from dice_dojo.export.checker.stages import Checker, PublicStage

SIGNS = {"right": "✓", "partly checked": "?", "wrong": "✗", "not run": "✗", "not written yet": "·"}


def history_of(names: Names) -> History:
    """One for each kernel, however often the set-up cell runs."""
    if "get_ipython" not in names:
        return History(names)
    shell = names["get_ipython"]()
    if "dojo_history" not in shell.meta:
        shell.meta.dojo_history = History(names)
        shell.events.register("post_run_cell", shell.meta.dojo_history.after_cell)
    history: History = shell.meta.dojo_history
    return history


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
        self, names: Names, stages: list[dict[str, Any]], optional: list[str], table: str | None
    ) -> None:
        self.names, self.optional, self.history = names, optional, history_of(names)
        self.stages = {stage["id"]: PublicStage(**stage) for stage in stages}
        advice = "Run each cell above this one, and keep the names that they came with."
        self.checker = Checker(Path(table).resolve() if table else None, advice)

    def outcome(self, stage: PublicStage) -> Outcome:
        return self.history.doubt_about(stage.functions) or self.checker.check(stage, self.names)

    def check_stage(self, stage_id: str) -> None:
        """nbgrader's Validate takes anything on stderr for a failure, and Jupyter shows it red."""
        outcome = self.outcome(self.stages[stage_id])
        if outcome.passed:
            print(outcome.text)
        elif stage_id in self.optional:
            print(f"This stage is optional. {outcome.text}")
        else:
            print(outcome.text, file=sys.stderr)

    @contextmanager
    def trying(self, stage_id: str) -> Iterator[None]:
        """Tell of an error in a line or two, and let the cells below run."""
        stage = self.stages[stage_id]
        doubt, limit = self.history.doubt_about(stage.functions), TimeLimit(stage.seconds * 2)
        if doubt:
            print(f"{doubt.text}\n")
        try:
            with limit:
                yield
        except NotImplementedError:
            print("Not written yet.")
        except OutOfTime:
            print(f"Your code {limit.breach()}")
        except (Exception, SystemExit) as error:
            if not doubt:
                print("Your code", "\n".join(error_lines(error, self.names)))

    def check_all(self) -> None:
        width = max(len(stage.title) for stage in self.stages.values())
        states = {}
        for number, stage in enumerate(self.stages.values(), 1):
            state = self.outcome(stage).state
            sign, words = SIGNS[state], str(state)
            if stage.id not in self.optional:
                states[number] = state
            elif state not in RIGHT_SO_FAR:
                sign, words = "·", "optional, not done"
            print(f"{sign} {number:2}. {stage.title:{width}}  {words}")
        print(f"\nRight: {list(states.values()).count('right')} of {len(states)} stages.")
        if "partly checked" in states.values():
            print("A stage that is partly checked may still be wrong: grading tries more.")
        unmet = [n for n, state in states.items() if state not in RIGHT_SO_FAR]
        if unmet:
            print(f"Go on with stage {unmet[0]}. Its Graded cell says what is missing.")


def set_up(
    names: Names, stages: list[dict[str, Any]], optional: list[str], table: str | None
) -> None:
    """Lend the notebook four names. An answer can neither lean on the rest nor break it."""
    checks = NotebookChecks(names, stages, optional, table)
    names.update(check_stage=checks.check_stage, check_all=checks.check_all)
    names.update(trying=checks.trying, error_from=error_from)
    print("Ready.")
