"""The commands for several people: a game, a session at one screen, and a room of pairs."""

import getpass
import os.path
import re
import sys
from contextlib import closing
from pathlib import Path

import click

from dice_dojo import files
from dice_dojo.cli import options, web
from dice_dojo.cli.options import PATH, chosen_kit, open_kata
from dice_dojo.cli.terminal import glyph, is_screen, say, shown, typed, wrapped
from dice_dojo.errors import DojoError
from dice_dojo.practice.workspace import Workspace
from dice_dojo.text import decode, plural, printable

USUAL_PORT = 8000
MINUTES = click.FloatRange(0.01, 99)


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
    with callers(kata, own or kata.reference_program) as (call, reference):
        try:
            game(Table(names, machines, coach, Random(seed), say, call, reference, input))
        except (EOFError, KeyboardInterrupt):
            say("\nThe game was left unfinished.")


HEADING = re.compile(r"(?i)((first|full|student|participant)[ _])?names?|students?|participants?")


def split_names(names: str) -> list[str]:
    return tidied(re.split("[,;\t\n]", names))


def names_in_file(path: Path) -> list[str]:
    """One a line, so "Surname, Forename" is one name. A lone line is a list with commas or
    semicolons. A first line such as "Name" is a column's heading."""
    lines = tidied(decode(path.read_bytes()).split("\n"))
    if lines and HEADING.fullmatch(lines[0]):
        del lines[0]
    return split_names(lines[0]) if len(lines) == 1 else lines


def tidied(names: list[str]) -> list[str]:
    """A spreadsheet puts quotation marks around a name that has a comma."""
    return [printable(tidy) for name in names if (tidy := name.strip(' \t",;'))]


@click.command()
@options.kata
@click.option("--names", "people", help="Names with commas between, or a file with one a line.")
@click.option("--minutes", type=MINUTES, help="The length of a turn; usually 5.")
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
    from dice_dojo.room.retrospective import History, retrospective_page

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
    history = History(", ".join(current.names), 0, current.saved_runs(state))
    page = kept.with_suffix(".html")
    files.write_with_backup(page, retrospective_page(kata, [history], current.elapsed))
    where = f"This summary is in {shown(kept)}. To replay the runs, open {shown(page)}."
    say(current.end(kata, state, kept), wrapped(where))


@click.command()
@click.argument("name", metavar="KATA")
@click.option("--out", metavar="DIR", type=PATH, help="The room's folder; usually room-KATA.")
@click.option("--host", metavar="ADDRESS", help="Serve only at this address; usually at all.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one.")
@click.option("--minutes", type=MINUTES, metavar="N", help="The length of a turn; usually 5.")
@web.runtime_option
@web.solutions_option
def room(
    name: str,
    out: Path | None,
    host: str | None,
    port: int | None,
    minutes: float | None,
    runtime_folder: Path | None,
    with_solutions: bool,
) -> None:
    """Serve a kata to a room of pairs, and follow them on a live board.

    The same command resumes a room that was stopped, at the same addresses."""
    from dice_dojo import server
    from dice_dojo.room import address, retrospective
    from dice_dojo.room.pages import PairPage
    from dice_dojo.room.routes import room_app
    from dice_dojo.room.state import Room

    kit = Workspace.find(chosen_kit()).kit
    kata = kit.kata(name)
    web.refuse_private_kit(kit, with_solutions)
    runtime = web.load_runtime(runtime_folder)
    with closing(Room(kata, out or Path(f"room-{kata.name}"))) as opened:
        port = port or opened.database.setting("port", None) or (USUAL_PORT if port is None else 0)
        listener = server.listen(host or address.EVERY_INTERFACE, port)
        opened.database.change_setting("port", server.port_of(listener))
        if minutes:
            opened.clock.turn_seconds = minutes * 60
        hosts = address.own_addresses() if host in (None, address.EVERY_INTERFACE) else [host]
        base, *others = [server.base_url(each, listener) for each in hosts or ["127.0.0.1"]]
        page = PairPage.build(kata, runtime, opened.code)
        del runtime  # The page has all that is needed of it.
        app = room_app(opened, page, f"{base}/{opened.code}")
        announce(base, others, opened.code, opened.secret, is_reachable=bool(hosts))
        server.serve(app, listener)
        kept = opened.folder / retrospective.FILENAME
        files.write(kept, retrospective.room_retrospective(opened))
    say(
        f"\nThe room has stopped, with {plural(len(opened.pairs), 'pair')}. "
        "The same command resumes it.",
        f"For the retrospective, open {shown(kept)}. To check the pairs' code:",
        f"    dojo grade {typed(opened.submissions)} --kata {kata.name} --out marks",
    )


def announce(base: str, others: list[str], code: str, secret: str, is_reachable: bool) -> None:
    import segno

    if is_screen() and glyph("block") == "█":
        segno.make_qr(f"{base}/{code}").terminal(compact=True, border=2)
    notes = ["Open the board yourself, and keep its address private: it shows every pair's code."]
    if others:
        listed = " or ".join(f"{other}/{code}" for other in others)
        notes.append(f"If nobody can join, try {listed}, and then give that address to --host.")
    if not is_reachable:
        notes.append("This computer is on no network, so only it can join. Connect, and run again.")
    say(
        f"Join: {base}/{code}\nProjector: {base}/{code}/projector\nBoard: {base}/board/{secret}",
        *map(wrapped, notes),
        "Ctrl-C stops the room.",
    )


def watch_in_room(url: str, name: str | None, names: str | None, extensions: bool) -> None:
    """`dojo watch --room`."""
    from dice_dojo.cli.room_screen import RoomScreen
    from dice_dojo.cli.watch_loop import WatchLoop
    from dice_dojo.room.client import RoomClient

    workspace = Workspace.find(chosen_kit())
    client = RoomClient(url, workspace.root / ".dojo")
    kata = workspace.kata(client.kata_name())
    if name and workspace.kata(name) != kata:
        raise DojoError(f"That room works on {kata.name}. Leave {name} out of the command.")
    workspace.file(kata)
    if not client.pair:
        if not names and sys.stdin.isatty():
            names = click.prompt("Your names")
        client.join(kata.name, names or getpass.getuser())
    with client:
        WatchLoop(workspace, [kata], RoomScreen(client)).run(kata, extensions)
    if unsent := client.unsent():
        say(f"The room still lacks {plural(len(unsent), 'run')}. The same command sends the rest.")
