"""The projector screen of `dojo session`."""

import contextlib
import math
import time
from pathlib import Path

import click

from dice_dojo.cli.terminal import glyph, is_screen, style, width
from dice_dojo.cli.watch_screen import WatchScreen, bold
from dice_dojo.practice.history import minutes_and_seconds
from dice_dojo.practice.run import Run
from dice_dojo.practice.session import Session
from dice_dojo.text import shorten

FONT = """\
### ..# ### ### #.# ### ### ### ### ### .
#.# ..# ..# ..# #.# #.. #.. ..# #.# #.# #
#.# ..# ### ### ### ### ### ..# ### ### .
#.# ..# #.. ..# ..# ..# #.# ..# #.# ..# #
### ..# ### ### ..# ### ### ..# ### ### ."""
DIGITS = [dict(zip("0123456789:", row.split(), strict=True)) for row in FONT.split("\n")]
COLOURS = {"green": "green", "red": "red", "amber": "yellow"}
LAST_SECONDS = 30


def large(text: str) -> list[str]:
    rows = (".".join(row[character] for character in text) for row in DIGITS)
    return [row.replace(".", "  ").replace("#", glyph("block") * 2) for row in rows]


class SessionScreen(WatchScreen):
    """Watch mode below a clock. It keeps the session in `state`, to be resumed from there."""

    def __init__(self, session: Session, state: Path) -> None:
        super().__init__()
        self.session, self.state = session, state
        self._drawn, self._saved = "", 0.0

    def show_verdict(self, run: Run) -> None:
        if self.run is None:  # Nobody has saved yet: this is the code as it was found.
            self.session.tests = run.own.count
        elif self.session.note(run):
            ring()
        self._save()
        super().show_verdict(run)

    def record(self, run: Run, is_first: bool) -> None:
        if not is_first:
            self.session.save_latest_run(run, self.state)

    def press(self, key: str) -> None:
        if key in ("p", " "):
            self.session.paused = not self.session.paused
        elif key == "s":
            self.session.next_turn()
        elif key == "h":
            self.session.hints += 1
        if key:
            self._save()
        if key in ("p", " ", "s"):
            self.draw()
        super().press(key)

    def tick(self) -> None:
        swapped = self.session.tick()
        if swapped:
            ring()
        if swapped or (is_screen() and self._clock() != self._drawn):
            self.draw()
        if time.monotonic() - self._saved > 1:
            self._save()
        super().tick()

    def head(self) -> str:
        self._drawn = self._clock()
        return f"{self._drawn}\n\n{super().head()}"

    def foot(self, keys: list[str]) -> list[str]:
        return bold(["p pause", "s skip", *keys, "q end"])

    def _clock(self) -> str:
        session = self.session
        digits = large(minutes_and_seconds(math.ceil(session.remaining)))
        room = width() - len(digits[0]) - len("    Co-pilot  ")
        names = [shorten(session.seat(offset), max(room, 10)) for offset in range(3)]
        beside = [
            style(f"Pilot     {names[0]}", bold=True),
            f"Co-pilot  {names[1]}",
            f"Next      {names[2]}" if len(session.names) > 2 else "",
            f"Turn      {session.turn + 1}  {style(self._notice(), 'yellow', True)}",
            f"Runs      {self._runs(max(room // 2, 1))}",
        ]
        colour = None
        if session.paused:
            colour = "yellow"
        elif session.remaining < LAST_SECONDS:
            colour = "red"
        rows = zip(digits, beside, strict=True)
        return "\n".join(f"{style(left, colour)}    {right}" for left, right in rows)

    def _notice(self) -> str:
        if self.session.paused:
            return "PAUSED"
        if self.session.calls_swap:
            return "SWAP SEATS"
        return ""

    def _runs(self, most: int) -> str:
        """Letters as well as colours, for a pale projector and for colour-blind eyes."""
        recent = self.session.colours[-most:]
        return " ".join(style(name[0].upper(), COLOURS[name], True) for name in recent)

    def _save(self) -> None:
        with contextlib.suppress(PermissionError):  # Another program has it open. Try again later.
            self.session.save(self.state)
        self._saved = time.monotonic()


def ring() -> None:
    if is_screen():
        click.echo("\a", nl=False)
