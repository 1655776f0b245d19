"""`dojo check`."""

import json
import sys
from pathlib import Path

import click

from dice_dojo.cli import options, verdict
from dice_dojo.cli.options import PATH, chosen_kit, open_kata
from dice_dojo.cli.terminal import joined, say, shown
from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.results import Result
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.workspace import Workspace


@click.command()
@options.kata
@click.argument("file", type=PATH, required=False)
@options.extensions
@options.through
@click.option("--all", "every", is_flag=True, help="Show every failure, not only the first.")
@click.option("--trace", is_flag=True, help="Follow the failing call line by line.")
@click.option("--json", "as_json", is_flag=True, help="Print only the result record.")
@options.hidden_limits
def check(
    name: str | None,
    file: Path | None,
    extensions: bool,
    through: str | None,
    every: bool,
    trace: bool,
    as_json: bool,
    limits: Limits,
) -> None:
    """Check your code once. FILE is a .py file or a notebook.

    Exits 0 if every stage passes, 1 if not, and 2 if it cannot run."""
    from dice_dojo.feedback.polish import remarks_on
    from dice_dojo.intake.answer import answer_in_file
    from dice_dojo.marking import open_marker

    if name and not file and name.endswith((".py", ".ipynb")):
        file = Path(name)
        name = kata_in(file)
    workspace, kata = open_kata(name)
    if file and not file.exists() and (workspace.root / kata.name / file).is_file():
        file = workspace.root / kata.name / file  # `dojo start` leaves a learner one folder up.
    path, stages = file or workspace.file(kata), kata.select(extensions, through)
    is_own = file is None or path.resolve() == workspace.katas().get(kata)
    report = Report(kata, stages, path if is_own else None)
    answer = answer_in_file(path, kata)
    with open_marker(kata, stages, limits) as marker:
        if not as_json:
            marker.on_verdict = report.begin
        result = marker.mark(answer)
    if is_own and workspace.started:
        workspace.record(kata, result)
    if as_json:
        say(json.dumps(result.record()))
    elif result.status != "graded":
        raise DojoError(result.remarks[0])
    elif not result.passed:
        report.end_with_failures(result, every, trace)
    elif answer.program:
        report.end_with_praise(result, remarks_on(answer.program))
    if result.status != "graded":
        sys.exit(2)
    sys.exit(0 if result.passed else 1)


def kata_in(file: Path) -> str | None:
    """The kata that a name such as "poker_dice (1).py" holds. Of two, the longer is meant."""
    stem = file.stem.lower().replace("-", "_").replace(" ", "_")
    names = Workspace.find(chosen_kit()).kit.names()
    return max((name for name in names if name in stem), key=len, default=None)


class Report:
    """`own` is the checked file if it is in the learner's workspace, and otherwise None."""

    def __init__(self, kata: Kata, stages: tuple[Stage, ...], own: Path | None) -> None:
        self.kata, self.stages, self.own = kata, stages, own

    def begin(self, result: Result) -> None:
        """Show the marks at once, before the slower search for clues."""
        if result.status != "graded":
            return
        passed = [stage.id for stage in result.stages if stage.passed]
        task = ""
        if result.first_unmet and self.own:
            stage = self.kata.stage(result.first_unmet.id)
            task = verdict.task(self.kata, stage, self.own, examples=False)
        say(verdict.progress_line(self.kata, self.stages, passed), task)

    def end_with_failures(self, result: Result, every: bool, trace: bool) -> None:
        failures = [stage for stage in result.stages if not stage.passed]
        parts = []
        for stage in failures if every else failures[:1]:
            parts.append(verdict.message(stage.blocks))
            if trace:
                parts.append(verdict.trace(stage))
        parts += [verdict.praise(result), verdict.printed(result), verdict.notes(result)]
        if self.own:
            parts.append(
                f"Edit {shown(self.own)} and check again. Stuck? dojo hint {self.kata.name}"
            )
        say("\n" + joined(*parts))

    def end_with_praise(self, result: Result, polish: list[Block]) -> None:
        parts = [verdict.praise(result), verdict.printed(result), verdict.notes(result)]
        if len(self.stages) >= len(self.kata.core):
            parts.append(verdict.well_done(polish))
            if self.own:
                parts.append(verdict.what_next(self.kata, self.stages, "dojo check --extensions"))
        if text := joined(*parts):
            say("\n" + text)
