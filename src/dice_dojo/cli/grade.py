"""`dojo grade` and `dojo mark`."""

import os
import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import PATH, chosen_kit, need_notebooks
from dice_dojo.cli.terminal import is_screen, say, shown, wrapped
from dice_dojo.core.limits import Limits
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import Kit

if TYPE_CHECKING:
    from dice_dojo.grading.run import Request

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
@click.option("--tests", metavar="POINTS", help="What the student's own tests are worth.")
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
    tests: str | None,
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
    --points, --by-hand, --tests, --due and --late-penalty.
    """
    from dice_dojo.grading import run
    from dice_dojo.grading.policy import PolicyFlags, Task

    if (column or overwrite) and not gradebook:
        flag = "--column" if column else "--overwrite"
        raise DojoError(f"{flag} is about a gradebook. Give that with --gradebook FILE.")
    kata = (chosen_kit() or Kit()).kata(name)
    task = Task(kata, kata.select(extensions, through), limits, (source.resolve(), out.resolve()))
    policy = PolicyFlags(due, late_penalty, points, by_hand, tests)
    jobs = jobs or min(cores(), MOST_JOBS)
    request = run.Request(source, out, task, jobs, policy, gradebook, column, overwrite, nbgrader)
    grade_and_show(request)


def grade_and_show(request: "Request") -> None:
    from dice_dojo.cli import class_screen
    from dice_dojo.grading import run
    from dice_dojo.platforms.known import PLATFORMS

    course = None
    if request.course:
        need_notebooks("--nbgrader")
        from dice_dojo.platforms.nbgrader_gradebook import Course

        course = Course(request.course, request.task)
    outcome = run.grade(request, PLATFORMS, course, class_screen.progress)
    class_screen.show(outcome, request.out, request.course)


@click.command()
@click.argument("out", type=PATH)
@click.option("--as", "marker", metavar="NAME", help="Who marks. Usually your user name.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Usually any.")
def mark(out: Path, marker: str | None, port: int) -> None:
    """Mark a graded class by hand, in your browser.

    OUT is the output folder of `dojo grade`. Each change is saved at once, in
    adjustments-NAME.csv there.
    """
    import getpass
    import webbrowser

    from dice_dojo import server
    from dice_dojo.grading.marking_page.actions import Actions
    from dice_dojo.grading.marking_page.app import marking_app
    from dice_dojo.grading.marking_page.session import Session
    from dice_dojo.grading.output_folder import locked
    from dice_dojo.platforms.known import PLATFORMS

    marker = marker or re.sub(r"\W", "_", getpass.getuser())
    if not re.fullmatch(r"[\w -]{1,40}", marker):
        raise DojoError(f"--as '{marker}' cannot be part of a file's name. Use letters and digits.")
    session = Session(out, marker.lower(), chosen_kit())
    busy = f"Someone is already marking {out} as {marker}. Give your own name with --as NAME."
    with locked(out / ".dojo" / f"mark-{session.marker}.lock", busy):
        secret, listener = server.new_secret(), server.listen("127.0.0.1", port)
        address = f"{server.base_url('127.0.0.1', listener)}/{secret}/report.html"
        say(
            f"Mark: {address}",
            wrapped(f"Each change is saved in {shown(session.path)}. Press Ctrl-C to stop."),
        )
        if is_screen():
            # A browser that runs in the terminal would otherwise keep the server from starting.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(marking_app(Actions(session, PLATFORMS, grade_and_show), secret), listener)
    say(wrapped("Run dojo grade again before you upload, so that the uploads hold your changes."))
