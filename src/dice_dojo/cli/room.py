"""The commands for several people at one screen."""

import os.path
import re
from pathlib import Path

import click

from dice_dojo.cli import options
from dice_dojo.cli.options import open_kata
from dice_dojo.cli.terminal import say, shown
from dice_dojo.errors import DojoError
from dice_dojo.text import decode, printable


@click.command()
@options.kata
@click.option("--names", "people", default="You", help='The people, with commas. "" for none.')
@click.option(
    "--computers", type=click.IntRange(0, 8), default=1, help="Computer players; usually 1."
)
@click.option("--coach", is_flag=True, help="Show advice before each move.")
@click.option("--seed", type=int, help="The same seed gives the same game.")
def play(name: str | None, people: str, computers: int, coach: bool, seed: int | None) -> None:
    """Play the kata's game. It runs on your code once that passes."""
    from random import Random

    from dice_dojo.practice.play import callers, finished_program, game_of
    from dice_dojo.sandbox.program import Program
    from dice_dojo.suite import Table

    workspace, kata = open_kata(name)
    game, names = game_of(kata), split_names(people)
    machines = [f"Computer {number}" for number in range(1, computers + 1)]
    if computers == 1:
        machines = ["Computer"]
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
    return tidied(re.split("[,\n]", names))


def names_in_file(path: Path) -> list[str]:
    """One a line, so "Surname, Forename" is one name. A lone line is a list with commas."""
    lines = tidied(decode(path.read_bytes()).split("\n"))
    return split_names(lines[0]) if len(lines) == 1 else lines


def tidied(names: list[str]) -> list[str]:
    """A spreadsheet puts quotation marks around a name that has a comma."""
    return [printable(tidy) for name in names if (tidy := name.strip(' \t",'))]


@click.command()
@options.kata
@click.option("--names", "people", help="Names with commas between, or a file with one a line.")
@click.option("--minutes", type=click.FloatRange(0.01, 99), help="The length of a turn; usually 5.")
@click.option("--ping-pong", is_flag=True, help="A new failing test also ends the turn.")
@click.option("--new", is_flag=True, help="Do not resume an unfinished session.")
@options.extensions
def session(
    name: str | None,
    people: str | None,
    minutes: float | None,
    ping_pong: bool,
    new: bool,
    extensions: bool,
) -> None:
    """The projector screen: watch mode with a clock and a rotation."""
    from dice_dojo.cli.session_screen import SessionScreen
    from dice_dojo.cli.watch_loop import WatchLoop
    from dice_dojo.practice.session import Session

    workspace, kata = open_kata(name)
    workspace.file(kata)
    state = workspace.root / ".dojo" / f"session-{kata.name}.json"
    unfinished = None if new else Session.load(state)
    current = unfinished or Session(kata=kata.name)
    if people and os.path.isfile(people):  # noqa: PTH113 (Path.is_file raises on a long list)
        current.names = names_in_file(Path(people))
    elif people:
        current.names = split_names(people)
    if minutes:
        current.turn_seconds = minutes * 60
    if ping_pong:
        current.ping_pong = True
    if len(current.names) < 2:
        raise DojoError(
            f"A session needs two or more people: dojo session {kata.name} --names s01,s02"
        )
    WatchLoop(workspace, [kata], SessionScreen(current, state)).run(kata, extensions)
    kept = workspace.root / f"session-{kata.name}.txt"
    say(current.end(kata, state, kept), f"This summary is in {shown(kept)}.")
