"""What `dojo grade` prints."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dice_dojo.cli.terminal import backups, glyph, joined, say, shown, style, typed, wrapped
from dice_dojo.grading.doubts import FIXES, by_kind
from dice_dojo.grading.gradebook_filling import FillReport
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.pages import Summary
from dice_dojo.grading.publishing import RunReport
from dice_dojo.text import figure, plural, printable, shorten, some

MOST_LISTED = 15
SECONDS_A_FRAME = 0.1


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """The bar has no thread of its own, as the judges are forked from this process."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        job, drawn = bar.add_task("", total=total), 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(job)
            if time.monotonic() - drawn > SECONDS_A_FRAME:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


def show(outcome: RunReport, out: Path, course: Path | None) -> None:
    summary = Summary(outcome.marks, outcome.scheme)
    say(
        overview(outcome, summary),
        policy(outcome),
        to_mark(summary),
        needs_a_look(summary),
        notices(outcome, summary),
        vanished(outcome, out),
        moves(outcome),
        filled(outcome.filling) if outcome.filling else "",
        entered(outcome, course) if course else "",
        backups(outcome.backups),
        next_steps(outcome, out),
    )


def listed(heading: str, lines: list[str]) -> str:
    if not lines:
        return ""
    return "\n".join([wrapped(heading), *(printable(f"    {line}") for line in lines)])


def overview(outcome: RunReport, summary: Summary) -> str:
    counts = ", ".join(f"{count:,} {status}" for status, count in summary.statuses.most_common())
    title = f"{summary.task.kata.name}: {plural(len(outcome.marks), 'student')}"
    head = style(title, bold=True) + f", {counts}."
    if summary.scores:
        head += f" Mean {figure(summary.mean)} of {figure(outcome.scheme.max_score)}."
    table = ""
    if graded := len(summary.graded):
        table = f"{'Stage':<20} {'Passed':>6}"
        for stage, count in summary.pass_counts():
            bar = glyph("block") * round(20 * count / graded)
            table += f"\n{stage.title:<20} {count:>6,}  {count / graded:>4.0%}  {bar}".rstrip()
    named = [f.sentence for f in summary.common_failures(100) if f.example.mistake][:3]
    return joined(head, table, wrapped("\n".join(f"{sentence}." for sentence in named)))


def policy(outcome: RunReport) -> str:
    scheme, marks = outcome.scheme, outcome.marks
    lines = [scheme.policy.describe(scheme.task)]
    if late := [late_by(mark) for mark in marks if mark.submitter.late]:
        lines.append(f"Late: {some(late, MOST_LISTED)}.")
    if scheme.policy.due:
        untimed = [
            m.submitter.label for m in marks if m.submitter.late is None and m.score is not None
        ]
        if untimed:
            lines.append(f"No time is known, so nothing was taken off, for: {some(untimed)}.")
        lines += [platform.late_warning for platform in outcome.platforms if platform.late_warning]
    return wrapped("\n".join(lines))


def late_by(mark: Mark) -> str:
    if mark.days_late:
        return f"{mark.submitter.label} by {plural(mark.days_late, 'day')}"
    return mark.submitter.label


def to_mark(summary: Summary) -> str:
    if not summary.to_mark:
        return ""
    parts = dict.fromkeys(part for mark in summary.to_mark for part in mark.awaited)
    return wrapped(
        f"Still to mark by hand ({', '.join(parts)}): {plural(len(summary.to_mark), 'student')}. "
        "They have no mark yet, and nothing is uploaded for them."
    )


def at_most(lines: list[str], where: str) -> list[str]:
    more = len(lines) - MOST_LISTED
    return [*lines[:MOST_LISTED], f"{where} {more:,} more."] if more > 0 else lines


def needs_a_look(summary: Summary) -> str:
    looks = []
    for mark in summary.to_review:
        kinds = by_kind(mark.doubts).items()
        doubts = [f"{shorten(' '.join(texts), 250)} {FIXES[kind]}" for kind, texts in kinds]
        looks.append(f"{mark.submitter.label}, {mark.standing}: {' '.join(doubts)}")
    if not looks:
        return ""
    lines = at_most(looks, "The report lists")
    lines.append("These columns are in adjustments.csv. Add any that your file lacks.")
    return style("Needs a look", bold=True) + "\n" + wrapped("\n".join(lines))


def vanished(outcome: RunReport, out: Path) -> str:
    heading = (
        "Removed from the adjustments or changed there, since the last run. "
        f"Each earlier version is in {shown(out / 'backups')}:"
    )
    lines = [shorten(" ".join(line.split()), 250) for line in outcome.vanished]
    return listed(heading, at_most(lines, "The same holds for"))


def notices(outcome: RunReport, summary: Summary) -> str:
    lines = list(outcome.notices)
    if outcome.look_alikes:
        lines.append(f"The report shows {plural(outcome.look_alikes, 'look-alike')}.")
    if outcome.ignored:
        lines.append(f"Not taken for submissions: {some(outcome.ignored)}.")
    if summary.graded and "files" not in summary.protections:
        lines.append(
            "On this system the sandbox stops accidents and casual cheating, but not an attack."
        )
    return wrapped("\n".join(lines))


def moves(outcome: RunReport) -> str:
    lines = []
    if outcome.reused:
        lines.append(f"Unchanged since the last run: {plural(outcome.reused, 'submission')}.")
    if outcome.moved:
        lines += [style("Marks that moved", bold=True)]
        lines += [printable(f"    {who}: {old} -> {new}") for who, old, new in outcome.moved]
    elif outcome.reused:
        lines.append("No mark moved.")
    return "\n".join(lines)


def filled(filling: FillReport) -> str:
    unmatched = {
        "Handed in, but not matched in the gradebook": filling.unmatched,
        "In the gradebook, with no submission matched": filling.no_submission,
    }
    lines = [f"Filled in {plural(filling.filled, 'mark')} under '{filling.title}'."]
    lines += [f"{label}: {'; '.join(names)}." for label, names in unmatched.items() if names]
    parts = [
        wrapped("\n".join(lines)),
        listed("Left as they were:", filling.left_alone),
        listed(
            "These marks are not the latest that this folder wrote, so they were kept, and differ "
            "from the feedback. Type the score into adjustments.csv, or replace them with "
            "--overwrite:",
            filling.kept,
        ),
        listed("Replaced, as --overwrite says:", filling.replaced),
        listed("Cut to the maximum, as the gradebook takes no more:", filling.capped),
    ]
    return "\n".join(filter(None, parts))


def entered(outcome: RunReport, course: Path) -> str:
    done = outcome.entered or set()
    lines = [
        f"Entered {plural(len(done), 'submission')} in the gradebook of {course.resolve().name}."
    ]
    if left_out := [
        mark.submitter.label for mark in outcome.marks if mark.submitter.id not in done
    ]:
        lines.append(f"Not entered, as nothing was handed in: {', '.join(left_out)}.")
    kata = outcome.scheme.task.kata.name
    lines.append(f"Next, in that folder: nbgrader generate_feedback {kata} --force")
    return wrapped("\n".join(lines))


def next_steps(outcome: RunReport, out: Path) -> str:
    lines = [
        f"Wrote grades.csv, results.json and feedback/. Open {shown(out / 'report.html')}",
        f"To give a score, pick a file or excuse someone, edit {shown(out / 'adjustments.csv')} "
        f"and grade again, or run: dojo mark {typed(out)}",
    ]
    if outcome.not_returned:
        names = "; ".join(outcome.not_returned)
        lines.append(f"The zip can take no feedback for these, so send their pages: {names}.")
    lines += [f"Upload {shown(path)} to {where}" for path, where in outcome.to_upload]
    return wrapped("\n".join(lines))
