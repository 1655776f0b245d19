"""The projector screen of `dojo session`."""

import math
import time
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from dice_dojo import files
from dice_dojo.cli.keys import keyboard
from dice_dojo.cli.terminal import fitted, glyph, is_screen, joined, say, shown, style, width
from dice_dojo.cli.watch_screen import body, checked, panel, top
from dice_dojo.practice.session import Session, clock
from dice_dojo.practice.watch import POLL_SECONDS, Checker, Saves
from dice_dojo.text import printable

FONT = """\
### ..# ### ### #.# ### ### ### ### ### .
#.# ..# ..# ..# #.# #.. #.. ..# #.# #.# #
#.# ..# ### ### ### ### ### ..# ### ### .
#.# ..# #.. ..# ..# ..# #.# ..# #.# ..# #
### ..# ### ### ..# ### ### ..# ### ### ."""
DIGITS = [dict(zip("0123456789:", row.split(), strict=True)) for row in FONT.split("\n")]
COLOURS = {"green": "green", "red": "red", "amber": "yellow"}
SWAP_NOTICE_SECONDS = 10


def large(text: str) -> list[str]:
    rows = (".".join(row[character] for character in text) for row in DIGITS)
    return [row.replace(".", "  ").replace("#", glyph("block") * 2) for row in rows]


class Screen:
    def __init__(self, session: Session, checker: Checker) -> None:
        self.session, self.checker = session, checker
        self.top, self.middle = top(checker), "Checking..."

    def header(self) -> str:
        session = self.session
        swapping = session.turn > 0 and session.on_turn < SWAP_NOTICE_SECONDS
        notice = "PAUSED" if session.paused else "SWAP SEATS" if swapping else ""
        seats = [
            style(f"Pilot     {session.seat(0)}", bold=True),
            f"Co-pilot  {session.seat(1)}",
            f"Next      {session.seat(2)}" * (len(session.names) > 2),
            f"Turn {session.turn + 1}",
            style(notice, "yellow", True),
        ]
        digits = large(clock(math.ceil(session.remaining)))
        colour = "yellow" if session.paused else "red" if session.remaining < 30 else None
        return "\n".join(f"{style(d, colour)}    {s}" for d, s in zip(digits, seats, strict=True))

    def runs(self) -> str:
        """Letters as well as colours, for a pale projector and for colour-blind eyes."""
        recent = self.session.colours[-(width() - 8) // 2 :]
        return " ".join(["Runs", *(style(name[0].upper(), COLOURS[name], True) for name in recent)])

    def text(self, height: int) -> str:
        keys = style("p pause   s skip   h hint   l list stages   b back   q end", bold=True)
        head = f"{self.header()}\n\n{self.runs()}\n{self.top}"
        return joined(head, fitted(self.middle, height - head.count("\n") - 4), keys)

    def show(self, middle: str) -> None:
        self.middle = middle


def run_session(session: Session, checker: Checker, state: Path) -> None:
    screen, console = Screen(session, checker), Console(highlight=False)

    def picture() -> Text:
        return Text.from_ansi(screen.text(console.height) if is_screen() else "")

    saves = Saves({checker.kata: checker.path.parent})
    # Live redraws from its own thread, so the clock runs on while the judge works.
    # It must leave sys.stdout alone, whose encoding says which characters can be drawn.
    live = Live(console=console, screen=is_screen(), get_renderable=picture, redirect_stdout=False)
    with keyboard() as read_key, live:
        run = checked(checker, saves, read_key, screen.show)
        session.tests, key, saved = run.own.count if run else session.tests, "b", 0.0
        while run and key != "q":
            swapped = session.tick()
            if saves.poll():
                if not (run := checked(checker, saves, read_key, screen.show)):
                    break
                key = "b"
                swapped |= session.note(run)
            if key in ("p", " "):
                session.paused = not session.paused
            elif key == "s":
                session.rotate()
            elif key in ("h", "l"):
                session.hints += key == "h"
                screen.middle = panel(checker, run, key)
            elif key == "b":
                screen.top = top(checker)
                screen.middle = body(checker, run, "restart with --extensions.")
            if swapped:
                console.bell()
            if (key or swapped) and not is_screen():
                say(screen.text(1000))
            if key or swapped or time.monotonic() - saved > 1:
                session.save(state)
                saved = time.monotonic()
            key = read_key(POLL_SECONDS)
    summary = printable("\n".join(session.summary(checker.kata)))
    kept = checker.workspace.root / f"session-{session.kata}.txt"
    files.write_with_backup(kept, summary + "\n")
    state.unlink(missing_ok=True)
    say(summary, f"This summary is in {shown(kept)}.")
