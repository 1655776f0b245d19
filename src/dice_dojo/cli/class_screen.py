"""What `dojo grade` prints."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dice_dojo.cli.terminal import glyph, joined, shown, style, wrapped
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.gradebook import Filling
from dice_dojo.grading.output import standing
from dice_dojo.grading.pool import Task
from dice_dojo.grading.summary import Summary
from dice_dojo.text import figure, plural, printable, shorten, some

MOST_LISTED = 15


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        job = bar.add_task("", total=total)
        yield lambda: bar.advance(job)


def overview(marks: list[Mark], task: Task, ignored: list[str]) -> str:
    summary, most = Summary(marks, task), figure(marks[0].result.max_score)
    counts = ", ".join(f"{count:,} {status}" for status, count in summary.statuses.most_common())
    head = style(f"{task.kata.name}: {plural(len(marks), 'student')}", bold=True) + f", {counts}."
    table = ""
    if graded := len(summary.graded):
        head += f" Mean {figure(summary.mean)} of {most}."
        table = f"{'Stage':<20} {'Passed':>6}"
        for stage, count in summary.pass_counts():
            bar = glyph("block") * round(20 * count / graded)
            table += f"\n{stage.title:<20} {count:>6,}  {count / graded:>4.0%}  {bar}".rstrip()
    named = [f.sentence for f in summary.common_failures(100) if f.example.mistake][:3]
    looks = [
        f"{mark.sender.id} ({standing(mark.record())}): {shorten(mark.result.review[0], 250)}"
        for mark in summary.to_review
    ]
    if len(looks) > MOST_LISTED:
        looks[MOST_LISTED:] = [f"The report lists {len(looks) - MOST_LISTED:,} more."]
    unconfined = "Submissions were not confined on this system: they could reach your files."
    return joined(
        head,
        table,
        wrapped("\n".join(f"{sentence}." for sentence in named)),
        style("Needs a look", bold=True) + "\n" + wrapped("\n".join(looks)) if looks else "",
        wrapped(f"Not taken for submissions: {some(ignored)}.") if ignored else "",
        unconfined if graded and "files" not in summary.protections else "",
    )


def moves(moved: list[tuple[str, str, str]], marks: list[Mark]) -> str:
    reused = sum(mark.reused for mark in marks)
    lines = [f"Unchanged since the last run: {plural(reused, 'submission')}."] if reused else []
    if moved:
        lines += [style("Marks that moved", bold=True)]
        lines += [printable(f"    {who}: {old} -> {new}") for who, old, new in moved]
    elif reused:
        lines.append("No mark moved.")
    return "\n".join(lines)


def filled(filling: Filling, title: str, path: Path) -> str:
    lists = {
        "Handed in, but not matched in the gradebook": filling.not_in_gradebook,
        "In the gradebook, with no submission matched": filling.no_submission,
        "Left as they were": filling.left_alone,
    }
    lines = [f"Filled in {plural(filling.filled, 'mark')} under '{title}' in {shown(path)}"]
    lines += [f"{label}: {'; '.join(names)}." for label, names in lists.items() if names]
    return wrapped("\n".join(lines))


def entered(left_out: list[str], marks: list[Mark], course: Path) -> str:
    count = plural(len(marks) - len(left_out), "submission")
    lines = [f"Entered {count} in the gradebook of {course.resolve().name}."]
    if left_out:
        lines.append(f"Not entered, as nothing was handed in: {', '.join(left_out)}.")
    lines.append(f"Next, in that folder: nbgrader generate_feedback {marks[0].result.kata} --force")
    return wrapped("\n".join(lines))
