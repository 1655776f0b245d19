"""The commands of an instructor."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, chosen_kit, need_notebooks
from dice_dojo.cli.terminal import say, shown, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.export.bundle import Written
from dice_dojo.judge.limits import Limits
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

kata_names = click.option(
    "--kata", "names", metavar="KATA", multiple=True, help="Repeat it for more. Usually all."
)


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


def backups(paths: Iterable[Path]) -> str:
    return "\n".join(f"An earlier file is kept as {shown(path)}" for path in paths)


def chosen(names: tuple[str, ...]) -> list[Kata]:
    kit = chosen_kit() or Kit()
    return [kit.kata(name) for name in names] if names else kit.katas()


def changes(written: Written) -> str:
    kept = [f"Kept your own {name}." for name in written.kept]
    return "\n".join(filter(None, [*kept, backups(written.backups)]))


@click.group()
def export() -> None:
    """Write a hand-out, an nbgrader course or a Gradescope autograder."""


@export.command("handout")
@click.argument("folder", metavar="DIR", type=PATH)
@kata_names
def export_handout(folder: Path, names: tuple[str, ...]) -> None:
    """Rules, stubs, hints and example tests for a room. They need only pytest."""
    from dice_dojo.export import handout

    written = handout.export_handout(chosen(names), folder)
    done = f"Wrote the hand-out to {shown(folder)}. Its README.md tells students how to begin."
    say(wrapped(done), changes(written))


@export.command("nbgrader")
@click.argument("folder", metavar="DIR", type=PATH)
@kata_names
@click.option("--extensions", is_flag=True, help="Give the extension stages points.")
def export_nbgrader(folder: Path, names: tuple[str, ...], extensions: bool) -> None:
    """An nbgrader course, with a notebook for each kata."""
    from dice_dojo.export.course import CONFIG, export_course

    need_notebooks("An nbgrader course")
    katas = chosen(names)
    written = export_course(katas, folder, extensions)
    name = katas[0].name
    steps = [
        f"cd {typed(folder)}",
        f"nbgrader generate_assignment {name}",
        f"nbgrader release_assignment {name}",
    ]
    later = [
        f"nbgrader collect {name} --update",
        f"nbgrader autograde {name}",
        f"nbgrader generate_feedback {name} --force",
    ]
    warning = (
        "Our settings prevent wrong marks. Export to an empty folder, and copy them from there."
    )
    own_config = CONFIG in written.kept and b"dice_dojo" not in (folder / CONFIG).read_bytes()
    say(
        f"Wrote the course to {shown(folder)}, with {', '.join(kata.name for kata in katas)}.",
        changes(written),
        wrapped(warning) * own_config,
        "To set a kata:",
        "\n".join(f"    {step}" for step in steps),
        "When the students have submitted:",
        "\n".join(f"    {step}" for step in [*later, "nbgrader export"]),
    )


@export.command("gradescope")
@click.argument("folder", metavar="DIR", type=PATH)
@kata_names
@options.extensions
@options.through
def export_gradescope(
    folder: Path, names: tuple[str, ...], extensions: bool, through: str | None
) -> None:
    """A Gradescope autograder zip for each kata."""
    from dice_dojo.export import gradescope
    from dice_dojo.judge.results import points
    from dice_dojo.text import figure

    stages = {kata: kata.select(extensions, through) for kata in chosen(names)}
    written = gradescope.export_gradescope(stages, folder)
    lines = [
        f"{shown(folder / f'{kata.name}-autograder.zip')}: {figure(points(counted))} points"
        for kata, counted in stages.items()
    ]
    advice = "Upload one as an assignment's autograder. It holds the solution: keep it private."
    say("\n".join(lines), changes(written), wrapped(advice))
