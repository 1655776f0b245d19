"""The screen and keys of `dojo watch`."""

import contextlib
import threading
import time
from collections.abc import Callable
from functools import partial
from shutil import get_terminal_size

import click

from dice_dojo.cli import verdict
from dice_dojo.cli.keys import Reader, keyboard
from dice_dojo.cli.terminal import (
    fitted,
    flow,
    is_screen,
    joined,
    say,
    shown,
    style,
    width,
    wrapped,
)
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.watch import POLL_SECONDS, Checker, Run, Saves, open_checker
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.runner import AbandonedError
from dice_dojo.text import plural

PATIENCE_SECONDS = 1


def checked(
    checker: Checker, saves: Saves, read_key: Reader, tell: Callable[[str], None]
) -> Run | None:
    """Check the latest save, or return None if q is pressed first. A long check `tell`s what it
    is on, and a newer save starts it again."""
    lock, began = threading.Lock(), time.monotonic()
    told, leaving = "", False

    def wanted() -> bool:
        nonlocal told, leaving
        if time.monotonic() - began < PATIENCE_SECONDS:
            return True
        with lock:
            leaving = leaving or read_key(0) == "q"
            if told != (title := checker.at.title):
                told = title
                tell(f"Checking {title}. This is taking a while: q quits.")
            return not leaving and not saves.pending(checker.kata)

    while not leaving:
        with contextlib.suppress(AbandonedError):
            run = checker.run(wanted)
            return None if leaving else run
        saves.take(checker.kata)
    return None


def top(checker: Checker) -> str:
    passed = checker.workspace.progress(checker.kata).passed
    return verdict.strip(checker.kata, checker.stages, passed)


def body(checker: Checker, run: Run, extensions: str) -> str:
    """The learner's own tests, the task, and one failure."""
    kata, result, unmet = checker.kata, run.result, run.result.first_unmet
    if result.status != "graded":
        return joined(
            style("Python cannot run your file.", "yellow", True), wrapped(result.remarks[0])
        )
    news = []
    if run.own.count and not run.own.failures:
        news.append(style(f"Your tests: {run.own.count} of {run.own.count} pass.", "green"))
    if run.cleared and run.stage:
        news.append(style(f"{run.cleared[-1].title} passes. On to the next stage.", "green", True))
    if run.broke and run.stage:
        news.append(style(f"{run.stage.title} passed before, and is broken now.", "red", True))
    failure = wrapped(unmet.message) if unmet and not unmet.unwritten else ""
    own = ""
    if run.own.failures:
        label = style(f"Your tests: {plural(len(run.own.failures), 'failure')}.", "red")
        own = f"{label} {wrapped(run.own.failures[0])}"
    if run.stage is None:
        ending = verdict.what_next(kata, checker.stages, extensions)
        return joined("\n".join(news), own, verdict.praise(result), ending, verdict.notes(result))
    task = verdict.task(kata, run.stage, checker.path, examples=not failure)
    # One failure at a time: theirs, unless ours tells more than a headline and a wrong call.
    if own and not run.broke and unmet and unmet.outcome == "failed" and not unmet.has_lead:
        failure = ""
    praise = verdict.praise(result) if run.cleared else ""
    return joined("\n".join(news), praise, own, task, failure, verdict.notes(result))


def panel(checker: Checker, run: Run, key: str) -> str:
    """What the keys h and l show in place of the failure."""
    workspace, kata = checker.workspace, checker.kata
    if key == "l":
        return verdict.stage_list(kata, workspace.progress(kata).passed)
    if run.stage is None:
        return "Every stage passes, so there is no hint to give."
    hints = verdict.hints(workspace.next_hints(kata, run.stage), run.stage)
    return joined(verdict.task(kata, run.stage, checker.path, examples=False), hints)


def draw(checker: Checker, middle: str, back: bool = False) -> None:
    if is_screen():
        click.echo("\x1b[H\x1b[2J\x1b[3J", nl=False)
    else:
        say("-" * (width() - 1))
    keys = "h hint   l list stages   " + "b back   " * back + "q quit"
    footer = flow([f"Edit {shown(checker.path)} and save.", style(keys, bold=True)], gap="   ")
    head = top(checker)
    if is_screen():
        middle = fitted(middle, get_terminal_size().lines - f"{head}{footer}".count("\n") - 5)
    say(head, middle, footer)


def follow(checker: Checker, saves: Saves, read_key: Reader) -> tuple[Kata, bool] | None:
    """Watch one kata. Returns what to watch next, with or without extensions, or None to quit."""
    check = partial(checked, checker, saves, read_key, partial(draw, checker))
    run, key = check(), "b"
    while run and key != "q":
        if key == "e" and run.stage is None:
            return checker.kata, True
        if key in ("h", "l"):
            draw(checker, panel(checker, run, key), back=True)
        elif key in ("b", "\n", "\r"):
            draw(checker, body(checker, run, "press e."))
        key = read_key(POLL_SECONDS)
        if key != "q" and (changed := saves.poll()):
            if checker.kata not in changed:
                return changed[0], False
            run, key = check(), "b"
    return None


def watch(workspace: Workspace, kata: Kata, extensions: bool) -> None:
    """A save in another kata's folder moves the watch there."""
    workspace.file(kata)
    saves = Saves({each: path.parent for each, path in workspace.katas().items()})
    target: tuple[Kata, bool] | None = (kata, extensions)
    with keyboard() as read_key:
        while target:
            with open_checker(workspace, *target) as checker:
                target = follow(checker, saves, read_key)
