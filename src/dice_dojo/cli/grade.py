"""`dojo grade`."""

import os
from pathlib import Path

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, chosen_kit, need_notebooks
from dice_dojo.cli.terminal import backups, say, shown
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.limits import Limits


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@click.command()
@click.argument("source", type=PATH)
@click.option("--kata", "name", metavar="KATA", required=True, help="The kata that was set.")
@click.option("--out", type=PATH, metavar="DIR", required=True, help="Where the results go.")
@click.option("--jobs", type=click.IntRange(1, 60), metavar="N", help="Usually one a core.")
@options.extensions
@options.through
@click.option("--gradebook", type=PATH, metavar="FILE", help="A Canvas or Moodle file to fill in.")
@click.option("--column", metavar="TITLE", help="The gradebook's column to fill.")
@click.option("--nbgrader", type=PATH, metavar="COURSE", help="A course to enter the marks in.")
@options.limits
def grade(
    source: Path,
    name: str,
    out: Path,
    jobs: int | None,
    extensions: bool,
    through: str | None,
    gradebook: Path | None,
    column: str | None,
    nbgrader: Path | None,
    limits: Limits,
) -> None:
    """Mark a class, and write grades, a report and feedback.

    SOURCE is a folder or zip, with a file or a folder for each student.
    """
    from dice_dojo.cli import class_screen
    from dice_dojo.grading.batch import mark_class
    from dice_dojo.grading.gradebook import read_gradebook
    from dice_dojo.grading.output import Output
    from dice_dojo.grading.pool import Task
    from dice_dojo.intake.roster import read_roster

    kata = (chosen_kit() or Kit()).kata(name)
    task = Task(kata, kata.select(extensions, through), limits, (source.resolve(), out.resolve()))
    if out.resolve() == source.resolve() or out.is_file():
        raise DojoError(f"{out} cannot take the marks. Give --out a folder of its own.")
    if column and not gradebook:
        raise DojoError("--column names a column of a gradebook. Give that with --gradebook FILE.")
    book = read_gradebook(gradebook, kata, column) if gradebook else None
    course = None
    if nbgrader:
        need_notebooks("--nbgrader")
        from dice_dojo.grading.course import Course

        course = Course(nbgrader, task)
    output = Output(out, kata.name)
    roster = read_roster(source, kata, skip=[out], keep_cells=course is not None)
    with class_screen.progress(len(roster.students)) as advance:
        marks = mark_class(roster.students, task, out, jobs or min(cores(), 60), advance)
    moved = output.moved(marks)
    output.write_marks(marks, task)
    parts = [class_screen.overview(marks, task, roster.ignored), class_screen.moves(moved, marks)]
    if book:
        filling = book.fill(marks)
        filename = f"upload-to-{book.platform}.csv"
        output.write(filename, book.sheet.to_bytes())
        parts.append(class_screen.filled(filling, book.title, out / filename))
    output.finish()
    if course and nbgrader:
        parts.append(class_screen.entered(course.enter(marks), marks, nbgrader))
    wrote = f"Wrote grades.csv, results.json and feedback/. Open {shown(out / 'report.html')}"
    say(*parts, backups(output.backups), wrote)
