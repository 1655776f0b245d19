"""The commands of a learner. What is slow to import is imported only by those that use it."""

import json
import sys
from pathlib import Path

import click

from dice_dojo.cli import options, verdict
from dice_dojo.cli.options import PATH, chosen_kit
from dice_dojo.cli.terminal import code, flow, markdown, say, shown, style, typed, wrapped
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import answer_in_file
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.marking import open_marker
from dice_dojo.practice import workspace as workspaces
from dice_dojo.practice.workspace import Workspace
from dice_dojo.sandbox.limits import Limits
from dice_dojo.text import plural, printable


def open_kata(name: str | None) -> tuple[Workspace, Kata]:
    workspace = Workspace.find(chosen_kit())
    return workspace, workspace.kata(name)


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
    katas, lines = workspace.kit.katas(), []
    for kata in katas:
        passed = workspace.progress(kata).passed
        done = sum(stage.id in passed for stage in kata.core)
        state = (
            f"{done} of {len(kata.core)}" if workspace.started else plural(len(kata.core), "stage")
        )
        state = style(f"{state:<9}", "green" if done == len(kata.core) else None)
        padded = kata.name.ljust(max(len(each.name) for each in katas))
        words = [f"{style(padded, bold=True)}  {state}", *printable(kata.manifest.summary).split()]
        lines.append(flow(words, margin=" " * (len(padded) + 12)))
    say(
        "\n".join(lines),
        "To work on one: dojo watch KATA" if workspace.started else "To begin: dojo start",
    )


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
def start(folder: Path | None) -> None:
    """Make a workspace with each kata's rules, stub and a first test."""
    around = Workspace.find(chosen_kit())
    folder = folder or (around.root if around.started else Path("my-dojo"))
    kit = chosen_kit() or (around.kit if folder.resolve() == around.root else Kit())
    written = workspaces.start(folder, kit)
    first = kit.katas()[0].name
    steps = [f"    cd {typed(folder)}"] * (folder.resolve() != Path.cwd()) + ["    dojo watch"]
    say(
        f"Your workspace is {shown(folder)}."
        + " Your own files are as you left them." * bool(written.kept),
        "\n".join(f"A copy of a changed file is in {shown(path)}." for path in written.backups),
        "Now type:",
        "\n".join(steps),
        wrapped(f"Then open {first}/{first}.py in an editor. The rules are in {first}/README.md."),
    )


@click.command()
@options.kata
@click.argument("file", type=PATH, required=False)
@options.extensions
@options.through
@click.option("--all", "every", is_flag=True, help="Show every failure, not only the first.")
@click.option("--json", "as_json", is_flag=True, help="Print only the result record.")
@options.limits
def check(
    name: str | None,
    file: Path | None,
    extensions: bool,
    through: str | None,
    every: bool,
    as_json: bool,
    limits: Limits,
) -> None:
    """Check your code once. FILE is a .py file or a notebook.

    Exits 0 if every stage passes, 1 if not, and 2 if it cannot run."""
    if name and not file and name.endswith((".py", ".ipynb")):
        name, file = Path(name).stem, Path(name)
    workspace, kata = open_kata(name)
    path, stages = file or workspace.file(kata), kata.select(extensions, through)
    answer = answer_in_file(path, kata)
    with open_marker(kata, stages, limits) as marker:
        result = marker.mark(answer)
    own = file is None or path.resolve() == workspace.katas().get(kata)
    if own and workspace.started:
        workspace.record(kata, result)
    if as_json:
        say(json.dumps(result.record()))
    elif result.status != "graded":
        raise DojoError(result.remarks[0])
    else:
        show_result(kata, stages, result, path if own else None, every)
    sys.exit(2 if result.status != "graded" else 0 if result.passed else 1)


def show_result(
    kata: Kata, stages: tuple[Stage, ...], result: Result, own: Path | None, every: bool
) -> None:
    """`own` is the file if it is the learner's, for whom the other commands will work."""
    parts = [verdict.strip(kata, stages, [stage.id for stage in result.stages if stage.passed])]
    failures = [stage for stage in result.stages if not stage.passed]
    if failures and own:
        parts.append(verdict.task(kata, kata.stage(failures[0].id), own, examples=False))
    parts += [wrapped(stage.message) for stage in failures[: None if every else 1]]
    parts += [verdict.praise(result), verdict.notes(result)]
    if own and failures:
        parts.append(f"Edit {shown(own)} and check again. Stuck? dojo hint {kata.name}")
    elif own and len(stages) >= len(kata.core):
        parts.append(verdict.what_next(kata, stages, "dojo check --extensions"))
    say(*parts)


def first_unmet(workspace: Workspace, kata: Kata, stages: tuple[Stage, ...]) -> Stage | None:
    answer = answer_in_file(workspace.file(kata), kata)
    with open_marker(kata, stages) as marker:
        result = marker.mark(
            answer, workspace.progress(kata).quick_first(stages), to_first_failure=True
        )
    if result.status != "graded":
        raise UnreadableError(result.remarks[0])
    workspace.record(kata, result)
    return kata.stage(result.first_unmet.id) if result.first_unmet else None


@click.command()
@options.kata
@options.extensions
def watch(name: str | None, extensions: bool) -> None:
    """Check your code each time you save it."""
    from dice_dojo.cli import watch_screen

    watch_screen.watch(*open_kata(name), extensions)


@click.command()
@options.kata
def hint(name: str | None) -> None:
    """Get one more hint for the stage you are on."""
    workspace, kata = open_kata(name)
    if not (stage := first_unmet(workspace, kata, kata.stages)):
        say("Every stage passes, so there is no hint to give.")
        return
    hints = workspace.next_hints(kata, stage)
    more = "For one more: dojo hint"
    if hints == stage.hints:
        more = f"That was the last hint. To skip this stage: dojo reset --to {stage.id}"
    say(verdict.task(kata, stage, workspace.file(kata)), verdict.hints(hints, stage), more)


@click.command()
@options.kata
@click.option("--to", metavar="STAGE", help="Get code that is solved up to this stage.")
def reset(name: str | None, to: str | None) -> None:
    """Go back to the stub, or catch up to a stage. Your code is kept in a backup."""
    workspace, kata = open_kata(name)
    stage = kata.stage(to) if to else None
    path, backup = workspace.reset(kata, stage)
    state = f"is now solved up to and including {stage.title}" if stage else "is the stub again"
    say(f"{shown(path)} {state}." + (f"\nYour code is kept in {shown(backup)}" if backup else ""))


@click.command()
@options.kata
@options.extensions
@click.option("--yes", is_flag=True, help="Do not ask first.")
def solution(name: str | None, extensions: bool, yes: bool) -> None:
    """Show the reference solution, and other ways to do it."""
    workspace, kata = open_kata(name)
    stages = kata.select(extensions)
    if not yes:
        try:
            finished = first_unmet(workspace, kata, stages) is None
        except DojoError:
            finished = False
        if not finished and not click.confirm(
            f"You have not finished {kata.name}. Show it anyway?"
        ):
            say("Good choice. For a smaller push: dojo hint")
            return
    source = kata.reference if stages == kata.stages else kata.checkpoint(stages[-1])
    say(code(source), markdown(read(kata.solutions / "approaches.md")))


@click.command()
@options.kata
@options.extensions
def hunt(name: str | None, extensions: bool) -> None:
    """See how many known mistakes your own tests catch. Exits 0 when they catch all."""
    from dice_dojo.practice.hunt import hunt as run_hunt

    workspace, kata = open_kata(name)
    folder = workspace.file(kata).parent
    say("Trying your tests on a correct solution, then on each known mistake...\n")
    found = run_hunt(kata, kata.select(extensions), folder)
    if failures := found.on_reference.failures:
        say(
            style("Your tests must pass on a correct solution first, and one does not.", "red"),
            wrapped(failures[0]),
            wrapped("Check it against the rules. It may use only the names that the stub has."),
        )
        sys.exit(1)
    tally = (
        f"{len(found.caught)} of {plural(len(found.caught) + len(found.escaped), 'known mistake')}"
    )
    say(f"Your tests pass on a correct solution, and catch {style(tally, bold=True)}.")
    if found.escaped:
        mistake = found.escaped[0]
        title = kata.stage(mistake.stages[0]).title
        nudge = f"One got away in the stage {title}. Some people {mistake.summary}."
        where = shown(folder / f"test_{kata.filename}")
        say("\n" + wrapped(f"{nudge} Which input would show that? Add a test for it to {where}."))
        sys.exit(1)
