"""The commands of an instructor."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from dice_dojo.cli import options
from dice_dojo.cli.options import USUAL, Extensions, Through, chosen_kit, need_notebooks
from dice_dojo.cli.terminal import say, shown, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.export.bundle import Written
from dice_dojo.judge.limits import Limits
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit

Folder = Annotated[Path, typer.Argument(metavar="DIR")]
KataNames = Annotated[
    list[str] | None, typer.Option("--kata", help="A kata to include; repeat it. By default, all.")
]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(help="A folder or zip of submissions.")],
    name: Annotated[str, typer.Option("--kata", help="The kata that was set.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the marks and feedback go.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, max=60, help="How many at once. By default, one a core.")
    ] = None,
    extensions: Extensions = False,
    through: Through = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A Canvas export or Moodle worksheet to fill in."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook's column to fill.")
    ] = None,
    nbgrader: Annotated[
        Path | None,
        typer.Option(metavar="COURSE", help="An nbgrader course to enter the marks in."),
    ] = None,
    time_limit: options.TimeLimit = USUAL.seconds,
    memory_limit: options.MemoryLimit = USUAL.memory_mb,
    output_limit: options.OutputLimit = USUAL.output_bytes,
    file_limit: options.FileLimit = USUAL.files_mb,
    process_limit: options.ProcessLimit = USUAL.processes,
) -> None:
    """Mark a class, and write grades, a report and feedback."""
    from dice_dojo.cli import class_screen
    from dice_dojo.grading.batch import mark_class
    from dice_dojo.grading.gradebook import read_gradebook
    from dice_dojo.grading.output import Output
    from dice_dojo.grading.pool import Task
    from dice_dojo.intake.roster import read_roster

    kata = (chosen_kit(context) or Kit()).kata(name)
    limits = Limits(time_limit, memory_limit, output_limit, file_limit, process_limit)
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
    return "\n".join(f"A file that was in the way is kept as {shown(path)}" for path in paths)


def chosen(context: typer.Context, names: list[str] | None) -> list[Kata]:
    kit = chosen_kit(context) or Kit()
    return [kit.kata(name) for name in names] if names else kit.katas()


def changes(written: Written) -> str:
    kept = [f"Kept your own {name}." for name in written.kept]
    return "\n".join(filter(None, [*kept, backups(written.backups)]))


def export_handout(context: typer.Context, folder: Folder, names: KataNames = None) -> None:
    """Rules, stubs, hints and example tests for a room. They need only pytest."""
    from dice_dojo.export import handout

    written = handout.export_handout(chosen(context, names), folder)
    done = f"Wrote the hand-out to {shown(folder)}. Its README.md tells students how to begin."
    say(wrapped(done), changes(written))


def export_nbgrader(
    context: typer.Context,
    folder: Folder,
    names: KataNames = None,
    extensions: Annotated[
        bool, typer.Option("--extensions", help="Give the extension stages points.")
    ] = False,
) -> None:
    """An nbgrader course, with a notebook for each kata."""
    from dice_dojo.export.course import CONFIG, export_course

    need_notebooks("An nbgrader course")
    katas = chosen(context, names)
    written = export_course(katas, folder, extensions)
    name = katas[0].name
    steps = [
        f"cd {typed(folder)}",
        f"nbgrader generate_assignment {name}",
        f"nbgrader release_assignment {name}",
    ]
    later = [f"nbgrader {step} {name}" for step in ("collect", "autograde", "generate_feedback")]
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


def export_gradescope(
    context: typer.Context,
    folder: Folder,
    names: KataNames = None,
    extensions: Extensions = False,
    through: Through = None,
) -> None:
    """A Gradescope autograder zip for each kata."""
    from dice_dojo.export import gradescope
    from dice_dojo.judge.results import points
    from dice_dojo.text import figure

    stages = {kata: kata.select(extensions, through) for kata in chosen(context, names)}
    written = gradescope.export_gradescope(stages, folder)
    lines = [
        f"{shown(folder / f'{kata.name}-autograder.zip')}: {figure(points(counted))} points"
        for kata, counted in stages.items()
    ]
    advice = "Upload one as an assignment's autograder. It holds the solution: keep it private."
    say("\n".join(lines), changes(written), wrapped(advice))
