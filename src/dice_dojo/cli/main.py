"""The `dojo` command."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from dice_dojo.cli import author, instructor, learner, terminal
from dice_dojo.errors import DojoError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
export = typer.Typer(no_args_is_help=True, help="Write a hand-out, a course or an autograder.")

LEARNERS: dict[str, Callable[..., None]] = {
    "list": learner.list_katas,
    "start": learner.start,
    "watch": learner.watch,
    "check": learner.check,
    "hint": learner.hint,
    "reset": learner.reset,
    "solution": learner.solution,
    "hunt": learner.hunt,
    "play": learner.play,
}
for name, command in LEARNERS.items():
    app.command(name, rich_help_panel="For learners")(command)
app.command(rich_help_panel="For facilitators")(learner.session)
app.command(rich_help_panel="For instructors")(instructor.grade)
app.add_typer(export, name="export", rich_help_panel="For instructors")
export.command("handout")(instructor.export_handout)
export.command("nbgrader")(instructor.export_nbgrader)
export.command("gradescope")(instructor.export_gradescope)
app.command(rich_help_panel="For authors")(author.new)
app.command(rich_help_panel="For authors")(author.verify)


@app.callback()
def dojo(
    context: typer.Context,
    kit: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use the katas of this kit.")
    ] = None,
) -> None:
    """Python katas, with a judge that checks every input. To begin: dojo start"""
    context.obj = kit


def main() -> None:
    terminal.prepare()
    gc.set_threshold(100_000)  # Start-up builds many objects and drops few.
    try:
        app(prog_name="dojo")
    except DojoError as error:
        refuse(str(error))
    except OSError as error:
        cause = f"{error.filename2 or error.filename or 'A file'}: {error.strerror or error}."
        refuse(
            f"{cause} Check the path and its permissions, and close any program that has it open."
        )
    finally:
        gc.freeze()  # Python then exits without searching them for cycles.


def refuse(message: str) -> None:
    print(terminal.wrapped(message), file=sys.stderr)
    sys.exit(2)
