"""The commands of a learner. Each does its own slow imports, so that the others start fast."""

import sys
from pathlib import Path

import click

from dice_dojo.cli import options, verdict
from dice_dojo.cli.options import PATH, chosen_kit, open_kata
from dice_dojo.cli.room import watch_in_room
from dice_dojo.cli.terminal import code, flow, markdown, say, shown, style, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.practice import workspace as workspaces
from dice_dojo.practice.workspace import Workspace
from dice_dojo.text import plural, printable


@click.command("list")
@options.kata
def list_katas(name: str | None) -> None:
    """Show the katas and your progress, or the stages of one."""
    workspace = Workspace.find(chosen_kit())
    if name:
        kata = workspace.kata(name)
        title = style(f"{kata.manifest.title}: {kata.manifest.summary}", bold=True)
        say(title, verdict.stage_list(kata, workspace.progress(kata).passed))
        return
    katas = workspace.kit.katas()
    name_width = max(len(kata.name) for kata in katas)
    say(
        "\n".join(kata_line(workspace, kata, name_width) for kata in katas),
        "To work on one: dojo watch KATA" if workspace.started else "To begin: dojo start",
    )


def kata_line(workspace: Workspace, kata: Kata, name_width: int) -> str:
    passed = workspace.progress(kata).passed
    done, total = sum(stage.id in passed for stage in kata.core), len(kata.core)
    state = f"{done} of {total}" if workspace.started else plural(total, "stage")
    name = style(kata.name.ljust(name_width), bold=True)
    state = style(f"{state:<9}", "green" if done == total else None)
    summary = printable(kata.manifest.summary).split()
    return flow([f"{name}  {state}", *summary], margin=" " * (name_width + 12))


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
def start(folder: Path | None) -> None:
    """Make a workspace with each kata's rules, stub and a first test."""
    around = Workspace.find(chosen_kit())
    folder = folder or (around.root if around.started else Path("my-dojo"))
    kit = chosen_kit() or (around.kit if folder.resolve() == around.root else Kit())
    written = workspaces.start(folder, kit)
    first = kit.katas()[0].name
    steps = ["    dojo watch"]
    if folder.resolve() != Path.cwd():
        steps.insert(0, f"    cd {typed(folder)}")
    kept = " Your own files are as you left them." if written.kept else ""
    say(
        f"Your workspace is {'this folder' if shown(folder) == '.' else shown(folder)}.{kept}",
        "\n".join(f"A copy of a changed file is in {shown(path)}." for path in written.backups),
        "Now type:",
        "\n".join(steps),
        wrapped(f"Then open {first}/{first}.py in an editor. The rules are in {first}/README.md."),
    )


@click.command()
@options.kata
@options.extensions
@click.option("--room", "url", metavar="URL", help="Join the room at this address.")
@click.option("--names", help="Your names in the room. Without it, you are asked.")
def watch(name: str | None, extensions: bool, url: str | None, names: str | None) -> None:
    """Check your code each time you save it."""
    from dice_dojo.cli.watch_loop import WatchLoop
    from dice_dojo.cli.watch_screen import WatchScreen

    if url:
        watch_in_room(url, name, names, extensions)
        return
    workspace, kata = open_kata(name)
    katas = list({kata, *workspace.katas()})
    WatchLoop(workspace, katas, WatchScreen()).run(kata, extensions)


@click.command()
@options.kata
@click.argument("wanted", metavar="[STAGE]", required=False)
def hint(name: str | None, wanted: str | None) -> None:
    """Get one more hint, for the stage you are on or another.

    STAGE is a name or a number, as `dojo list KATA` shows them."""
    from dice_dojo.practice import checker

    if name and not wanted and not is_kata(name):
        name, wanted = None, name
    workspace, kata = open_kata(name)
    if wanted:
        stage = kata.stage(wanted)
        own = checker.own_hints(workspace, kata, stage)
    elif unmet := checker.up_to_a_failure(workspace, kata, kata.stages, clues=True).first_unmet:
        stage, own = kata.stage(unmet.id), unmet.own_hints
    else:
        say(verdict.NO_HINT_NEEDED)
        return
    hints = workspace.next_hints(kata, stage, own)
    more = f"For one more: dojo hint {kata.name} {stage.id}"
    if hints.all_given:
        more = f"To skip this stage: dojo reset {kata.name} --to {stage.id}"
    say(verdict.task(kata, stage, workspace.file(kata)), *verdict.hints(hints), more)


def is_kata(name: str) -> bool:
    try:
        Workspace.find(chosen_kit()).kit.kata(name)
    except DojoError:
        return False
    return True


@click.command()
@options.kata
@click.option("--to", metavar="STAGE", help="Get code that is solved up to this stage.")
def reset(name: str | None, to: str | None) -> None:
    """Go back to the stub, or catch up to a stage. Your code is kept in a backup."""
    workspace, kata = open_kata(name)
    stage = kata.stage(to) if to else None
    path, backup = workspace.reset(kata, stage)
    state = f"is now solved up to and including {stage.title}" if stage else "is the stub again"
    say(f"{shown(path)} {state}.")
    if backup:
        say(f"Your code is kept in {shown(backup)}")


@click.command()
@options.kata
@options.extensions
@click.option("--yes", is_flag=True, help="Do not ask first.")
def solution(name: str | None, extensions: bool, yes: bool) -> None:
    """Show the reference solution, and other ways to do it."""
    from dice_dojo.practice.checker import is_finished

    workspace, kata = open_kata(name)
    question = f"You have not finished {kata.name}. Show it anyway?"
    if yes or is_finished(workspace, kata, kata.select(extensions)) or click.confirm(question):
        say(code(kata.solution(extensions)), markdown(kata.approaches))
    else:
        say("Good choice. For a hint instead: dojo hint")


@click.command()
@options.kata
@options.extensions
@options.through
def hunt(name: str | None, extensions: bool, through: str | None) -> None:
    """See how many wrong programs your own tests catch.

    It covers the stages that you have reached, unless an option says which. Exits 0 when your
    tests catch them all."""
    from dice_dojo.practice.checker import hunt_in_folder, stages_to_hunt
    from dice_dojo.practice.hunt import MUST_PASS

    workspace, kata = open_kata(name)
    path = workspace.file(kata)
    say("Trying your tests on a correct solution, then on wrong ones...\n")
    if extensions or through:
        stages = kata.select(extensions, through)
    else:
        stages = stages_to_hunt(workspace, kata)
    found = hunt_in_folder(kata, stages, path.parent)
    if failures := found.on_reference.failures:
        say(
            style(MUST_PASS, "red"),
            verdict.problem(failures[0]),
            "Check it against the rules.",
        )
        sys.exit(1)
    parts = [wrapped(found.tally), *map(verdict.problem, found.on_reference.weak)]
    if found.escaped:
        where = shown(path.with_name(f"test_{kata.filename}"))
        parts.append(wrapped(f"{found.advice} Add a test for it to {where}."))
    say(*parts)
    sys.exit(1 if found.escaped else 0)
