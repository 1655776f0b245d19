"""`dojo grade`."""

import os
from pathlib import Path

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, chosen_kit, need_notebooks
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.limits import Limits

MOST_JOBS = 60  # Windows can wait for no more pipes than about this.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.command()
@click.argument("source", type=PATH)
@click.option("--kata", "name", metavar="KATA", required=True, help="The kata that was set.")
@click.option("--out", type=PATH, metavar="DIR", required=True, help="Where the results go.")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Usually one a core.")
@options.extensions
@options.through
@click.option("--points", metavar="STAGE=N", multiple=True, help="What a stage is worth.")
@click.option("--by-hand", metavar="PART=N", multiple=True, help="A part that people mark.")
@click.option("--due", metavar="TIME", help='As in "2026-09-24 23:59 Europe/Berlin", or none.')
@click.option("--late-penalty", metavar="PERCENT", help="Taken off a mark for each day begun.")
@click.option("--gradebook", type=PATH, metavar="FILE", help="A Canvas or Moodle file to fill in.")
@click.option("--column", metavar="TITLE", help="The gradebook's column to fill.")
@click.option("--overwrite", is_flag=True, help="Replace marks typed into the gradebook by hand.")
@click.option("--nbgrader", type=PATH, metavar="COURSE", help="A course to enter the marks in.")
@options.limits
def grade(
    source: Path,
    name: str,
    out: Path,
    jobs: int | None,
    extensions: bool,
    through: str | None,
    points: tuple[str, ...],
    by_hand: tuple[str, ...],
    due: str | None,
    late_penalty: str | None,
    gradebook: Path | None,
    column: str | None,
    overwrite: bool,
    nbgrader: Path | None,
    limits: Limits,
) -> None:
    """Mark a class, and write grades, a report and feedback.

    SOURCE is a folder or zip, with a file or a folder for each student. To change a mark, edit
    adjustments.csv in the output folder and run the command again. The folder remembers
    --points, --by-hand, --due and --late-penalty.
    """
    from dice_dojo.cli import class_screen
    from dice_dojo.grading import run
    from dice_dojo.grading.policy import PolicyFlags, Task
    from dice_dojo.platforms.known import PLATFORMS

    if (column or overwrite) and not gradebook:
        flag = "--column" if column else "--overwrite"
        raise DojoError(f"{flag} is about a gradebook. Give that with --gradebook FILE.")
    kata = (chosen_kit() or Kit()).kata(name)
    task = Task(kata, kata.select(extensions, through), limits, (source.resolve(), out.resolve()))
    policy = PolicyFlags(due, late_penalty, points, by_hand)
    jobs = jobs or min(cores(), MOST_JOBS)
    request = run.Request(source, out, task, jobs, policy, gradebook, column, overwrite, nbgrader)
    course = None
    if nbgrader:
        need_notebooks("--nbgrader")
        from dice_dojo.platforms.nbgrader_gradebook import Course

        course = Course(nbgrader, task)
    class_screen.show(run.grade(request, PLATFORMS, course, class_screen.progress), out, nbgrader)
