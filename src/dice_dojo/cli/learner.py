"""The commands of a learner and of a facilitator. Each imports what it needs when it runs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dice_dojo.cli import options, verdict
from dice_dojo.cli.options import USUAL, Extensions, KataName, Through, chosen_kit
from dice_dojo.cli.terminal import code, markdown, say, shown, style, typed, wrapped
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.intake.source import read_program
from dice_dojo.judge.limits import Limits
from dice_dojo.judge.opening import open_judge
from dice_dojo.judge.results import Result
from dice_dojo.kit.kata import Kata, read
from dice_dojo.kit.kit import Kit
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice import workspace as workspaces
from dice_dojo.practice.workspace import Workspace
from dice_dojo.text import decode, plural, printable


def open_kata(context: typer.Context, name: str | None) -> tuple[Workspace, Kata]:
    workspace = Workspace.find(chosen_kit(context))
    return workspace, workspace.kata(name)


def list_katas(context: typer.Context, name: KataName = None) -> None:
    """Show the katas and your progress, or the stages of one."""
    workspace = Workspace.find(chosen_kit(context))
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
        lines.append(f"{style(padded, bold=True)}  {state} {printable(kata.manifest.summary)}")
    say(
        "\n".join(lines),
        "To work on one: dojo watch KATA" if workspace.started else "To begin: dojo start",
    )


def start(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("my-dojo"),
) -> None:
    """Make a workspace with each kata's rules, stub and a first test."""
    around = Workspace.find(chosen_kit(context))
    if around.started and folder == Path("my-dojo"):
        folder = around.root
    kit = chosen_kit(context) or (around.kit if folder.resolve() == around.root else Kit())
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


def check(
    context: typer.Context,
    name: KataName = None,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A .py file or a notebook.")
    ] = None,
    extensions: Extensions = False,
    through: Through = None,
    every: Annotated[
        bool, typer.Option("--all", help="Show every failure, not only the first.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the result record.")] = False,
    time_limit: options.TimeLimit = USUAL.seconds,
    memory_limit: options.MemoryLimit = USUAL.memory_mb,
    output_limit: options.OutputLimit = USUAL.output_bytes,
    file_limit: options.FileLimit = USUAL.files_mb,
    process_limit: options.ProcessLimit = USUAL.processes,
) -> None:
    """Check your code once. Exits 0 if every stage passes, 1 if not, and 2 if it cannot run."""
    if name and not file and name.endswith((".py", ".ipynb")):
        name, file = Path(name).stem, Path(name)
    workspace, kata = open_kata(context, name)
    path, stages = file or workspace.file(kata), kata.select(extensions, through)
    limits = Limits(time_limit, memory_limit, output_limit, file_limit, process_limit)
    try:
        program = read_program(path, kata)
    except UnreadableError as error:
        result = Result.ungraded(kata.name, stages, "unreadable", str(error))
    else:
        with open_judge(kata, stages, limits) as judge:
            result = judge.mark(program)
    own = file is None or path.resolve() == workspace.katas().get(kata)
    if own and workspace.started:
        workspace.record(kata, result)
    if as_json:
        say(json.dumps(result.record()))
    elif result.status != "graded":
        raise DojoError(result.remarks[0])
    else:
        show_result(kata, stages, result, path if own else None, every)
    raise typer.Exit(2 if result.status != "graded" else 0 if result.passed else 1)


def show_result(
    kata: Kata, stages: tuple[Stage, ...], result: Result, own: Path | None, every: bool
) -> None:
    """`own` is the file if it is the learner's, for whom the other commands will work."""
    parts = [verdict.strip(kata, stages, [stage.id for stage in result.stages if stage.passed])]
    failures = [stage for stage in result.stages if not stage.passed]
    if failures and own:
        parts.append(
            verdict.task(kata, kata.stage(failures[0].id), decode(own.read_bytes()), False)
        )
    parts += [wrapped(stage.message) for stage in failures[: None if every else 1]]
    parts += [verdict.praise(result), verdict.notes(result)]
    if own and failures:
        parts.append(f"Edit {shown(own)} and check again. Stuck? dojo hint {kata.name}")
    elif own and len(stages) >= len(kata.core):
        parts.append(verdict.what_next(kata, stages, "dojo check --extensions"))
    say(*parts)


def first_unmet(workspace: Workspace, kata: Kata, stages: tuple[Stage, ...]) -> Stage | None:
    program = read_program(workspace.file(kata), kata)
    with open_judge(kata, stages) as judge:
        result = judge.mark(program, to_first_failure=True)
    if result.status != "graded":
        raise UnreadableError(result.remarks[0])
    workspace.record(kata, result)
    return kata.stage(result.first_unmet.id) if result.first_unmet else None


def watch(context: typer.Context, name: KataName = None, extensions: Extensions = False) -> None:
    """Check your code each time you save it."""
    from dice_dojo.cli import watch_screen

    watch_screen.watch(*open_kata(context, name), extensions)


def hint(context: typer.Context, name: KataName = None) -> None:
    """Get one more hint for the stage you are on."""
    workspace, kata = open_kata(context, name)
    if not (stage := first_unmet(workspace, kata, kata.stages)):
        say("Every stage passes, so there is no hint to give.")
        return
    hints = workspace.next_hints(kata, stage)
    more = "For one more: dojo hint"
    if hints == stage.hints:
        more = f"That was the last hint. To skip this stage: dojo reset --to {stage.id}"
    written = decode(workspace.file(kata).read_bytes())
    say(verdict.task(kata, stage, written), verdict.hints(hints, stage), more)


def reset(
    context: typer.Context,
    name: KataName = None,
    to: Annotated[
        str | None, typer.Option(metavar="STAGE", help="Get code that is solved up to this stage.")
    ] = None,
) -> None:
    """Go back to the stub, or catch up to a stage. Your code is kept in a backup."""
    workspace, kata = open_kata(context, name)
    stage = kata.stage(to) if to else None
    path, backup = workspace.reset(kata, stage)
    state = f"is now solved up to and including {stage.title}" if stage else "is the stub again"
    say(f"{shown(path)} {state}." + (f"\nYour code is kept in {shown(backup)}" if backup else ""))


def solution(
    context: typer.Context,
    name: KataName = None,
    extensions: Extensions = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Show the reference solution, and other ways to do it."""
    workspace, kata = open_kata(context, name)
    stages = kata.select(extensions)
    if not yes:
        try:
            finished = first_unmet(workspace, kata, stages) is None
        except DojoError:
            finished = False
        if not finished and not typer.confirm(
            f"You have not finished {kata.name}. Show it anyway?"
        ):
            say("Good choice. For a smaller push: dojo hint")
            return
    source = kata.reference if stages == kata.stages else kata.checkpoint(stages[-1])
    say(code(source), markdown(read(kata.solutions / "approaches.md")))


def hunt(context: typer.Context, name: KataName = None, extensions: Extensions = False) -> None:
    """See how many known mistakes your own tests catch. Exits 0 when they catch all."""
    from dice_dojo.practice.hunt import hunt as run_hunt

    workspace, kata = open_kata(context, name)
    folder = workspace.file(kata).parent
    found = run_hunt(kata, kata.select(extensions), folder)
    if failures := found.on_reference.failures:
        say(
            style("Your tests must pass on a correct solution first, and one does not.", "red"),
            wrapped(failures[0]),
            wrapped("Check it against the rules. It may use only the names that the stub has."),
        )
        raise typer.Exit(1)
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
        raise typer.Exit(1)


def play(
    context: typer.Context,
    name: KataName = None,
    people: Annotated[
        str, typer.Option("--names", help='The people, with commas. "" for none.')
    ] = "You",
    computers: Annotated[int, typer.Option(min=0, max=8, help="How many computer players.")] = 1,
    coach: Annotated[
        bool, typer.Option("--coach", help="Show advice, if the game has any.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
) -> None:
    """Play the kata's game: on your code once it passes, and on the reference until then."""
    from random import Random

    from dice_dojo.judge.program import Program
    from dice_dojo.practice.play import callers, finished_program, game_of
    from dice_dojo.suite import Table

    workspace, kata = open_kata(context, name)
    game, names = game_of(kata), split_names(people)
    machines = (
        [f"Computer {n}" for n in range(1, computers + 1)] if computers != 1 else ["Computer"]
    )
    if not names + machines or len({*names, *machines}) < len(names + machines):
        raise DojoError("A game needs players, each with a name of their own. Change --names.")
    own = finished_program(workspace, kata)
    whose = "your code" if own else "the reference, until your core stages pass"
    say(f"Playing on {whose}. Ctrl-C quits.")
    with callers(kata, own or Program.of_reference(kata)) as (call, reference):
        try:
            game(Table(names, machines, coach, Random(seed), say, call, reference, input))
        except (EOFError, KeyboardInterrupt):
            say("\nThe game was left unfinished.")


def split_names(names: str) -> list[str]:
    return [printable(name.strip()) for name in names.replace("\n", ",").split(",") if name.strip()]


def session(
    context: typer.Context,
    name: KataName = None,
    people: Annotated[
        str | None,
        typer.Option("--names", help="Names with commas between, or a file with one a line."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0.01, max=99, help="The length of a turn; 5 at first.")
    ] = None,
    ping_pong: Annotated[
        bool, typer.Option("--ping-pong", help="A new failing test also ends the turn.")
    ] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Do not resume an unfinished session.")
    ] = False,
    extensions: Extensions = False,
) -> None:
    """The projector screen: watch mode with a clock and a rotation."""
    import os.path

    from dice_dojo.cli.session_screen import run_session
    from dice_dojo.practice.session import Session
    from dice_dojo.practice.watch import open_checker

    workspace, kata = open_kata(context, name)
    workspace.file(kata)
    state = workspace.root / ".dojo" / f"session-{kata.name}.json"
    current = (None if new else Session.load(state)) or Session(kata.name, [], 300, ping_pong)
    if people and os.path.isfile(people):  # noqa: PTH113 (Path.is_file raises on a long list)
        people = decode(Path(people).read_bytes())
    current.names = split_names(people or "") or current.names
    current.turn_seconds = minutes * 60 if minutes else current.turn_seconds
    current.ping_pong |= ping_pong
    if len(current.names) < 2:
        raise DojoError(
            f"A session needs two or more people: dojo session {kata.name} --names s01,s02"
        )
    with open_checker(workspace, kata, extensions) as checker:
        run_session(current, checker, state)
