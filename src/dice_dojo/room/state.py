"""A room: its pairs, its clock and its folder."""

import contextlib
import re
import secrets
import time
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from dice_dojo import files, server
from dice_dojo.errors import DojoError
from dice_dojo.kit.kata import Kata
from dice_dojo.practice.history import RunRecord, TurnClock
from dice_dojo.room import limits
from dice_dojo.room.database import Database
from dice_dojo.text import printable

DATABASE = "room.sqlite3"
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so that a code spells no word.
CODE_LENGTH = 5
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


@dataclass
class Pair:
    """Its times are readings of the room's clock, apart from `heard`."""

    number: int
    token: str  # The secret with which it writes.
    names: str
    folder: str
    joined: float
    hand_raised: float | None = None
    colours: list[str] = field(default_factory=list)
    latest: RunRecord | None = None
    most_passed: int = 0
    got_further: float = field(init=False)
    heard: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.got_further = self.joined
        self.rate = limits.RateLimit(limits.RUNS_AT_ONCE, limits.SECONDS_PER_RUN)

    def note(self, run: RunRecord) -> None:
        self.colours.append(run.colour)
        self.latest = run
        if len(run.passed) > self.most_passed:
            self.most_passed, self.got_further = len(run.passed), run.seconds


class Room:
    """Opens the room in this folder as it was left, or makes a new one."""

    def __init__(self, kata: Kata, folder: Path) -> None:
        self.kata, self.folder = kata, folder
        self.submissions = folder / "submissions"
        if self.submissions.exists() and not (folder / DATABASE).exists():
            raise DojoError(f"{self.submissions} is not from a room. Give another --out.")
        self.database = Database(folder / DATABASE)
        stored = self.database.setting("kata", kata.name)
        if stored != kata.name:
            self.database.close()
            raise DojoError(
                f"{folder} holds a room for {stored}, not {kata.name}. Give another --out."
            )
        self.code: str = self.database.setting("code", new_code())
        self.secret: str = self.database.setting("secret", server.new_secret())
        self.clock = TurnClock(**self.database.setting("clock", {"paused": True}))
        self.projected: str | None = None  # The code on the projector.
        self.pairs = [Pair(*row) for row in self.database.pairs()]
        for pair in self.pairs:
            for run in self.database.runs(pair.number):
                pair.note(run)
                self.clock.elapsed = max(self.clock.elapsed, run.seconds)
        self._write_all_files()

    def close(self) -> None:
        self.save_clock()
        self.database.close()

    def save_clock(self) -> None:
        self.clock.tick()
        self.database.change_setting("clock", asdict(self.clock))

    def pause(self, paused: bool) -> None:
        self.clock.tick()
        self.clock.paused = paused
        self.save_clock()

    def pair_with(self, token: str) -> Pair | None:
        return next((pair for pair in self.pairs if server.is_same(token, pair.token)), None)

    def join(self, token: str, names: str) -> Pair:
        """Joining again with the same token gives the same pair. The first starts the clock."""
        if known := self.pair_with(token):
            return known
        names = printable(" ".join(names.split()))
        if not 0 < len(names) <= limits.LONGEST_NAMES:
            raise DojoError(f"Give your names, in at most {limits.LONGEST_NAMES} characters.")
        if len(self.pairs) >= limits.MOST_PAIRS:
            raise DojoError(f"This room is full: it has {limits.MOST_PAIRS} pairs. Join a pair.")
        names = numbered_if_taken(names, "{} ({})", [pair.names for pair in self.pairs])
        folder = numbered_if_taken(folder_name(names), "{}-{}", [p.folder for p in self.pairs])
        if not self.pairs:
            self.pause(False)
        self.clock.tick()
        row = (len(self.pairs) + 1, token, names, folder, self.clock.elapsed)
        self.database.add_pair(*row)
        self.pairs.append(Pair(*row))
        return self.pairs[-1]

    def set_hand(self, pair: Pair, raised: bool) -> None:
        if raised != (pair.hand_raised is not None):
            pair.hand_raised = self.clock.elapsed if raised else None
            self.database.set_hand(pair.number, pair.hand_raised)

    def add_run(self, pair: Pair, run_id: str, run: RunRecord) -> None:
        """A run that arrives twice counts once. Its time is kept between the last run and now."""
        if max(len(run.code), len(run.tests)) > limits.LONGEST_FILE:
            raise DojoError(limits.TOO_LONG)
        if len(pair.colours) >= limits.MOST_RUNS:
            raise DojoError(
                f"The room keeps {limits.MOST_RUNS:,} runs for a pair, and no more. You can go "
                "on working, but hand in your files yourselves."
            )
        self.clock.tick()
        earliest = pair.latest.seconds if pair.latest else pair.joined
        run = replace(
            run,
            seconds=max(earliest, min(run.seconds, self.clock.elapsed)),
            passed=[stage.id for stage in self.kata.stages if stage.id in run.passed],
        )
        if self.database.add_run(pair.number, run_id, run):
            pair.note(run)
            with contextlib.suppress(PermissionError):  # It is open elsewhere. The run is safe.
                for path, text in self._files_of(pair).items():
                    files.write(path, text)

    def _files_of(self, pair: Pair) -> dict[Path, str]:
        if pair.latest is None:
            return {}
        folder, name = self.submissions / pair.folder, self.kata.filename
        return {folder / name: pair.latest.code, folder / f"test_{name}": pair.latest.tests}

    def _write_all_files(self) -> None:
        """The server may have been killed after it stored a run and before it wrote the files."""
        self.submissions.mkdir(exist_ok=True)
        for pair in self.pairs:
            for path, text in self._files_of(pair).items():
                files.write_with_backup(path, text, self.folder / "backups" / pair.folder)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def folder_name(names: str) -> str:
    """Only letters, digits and hyphens, which every system allows."""
    name = "-".join(re.findall(r"[^\W_]+", names))[:40].rstrip("-")
    return f"{name}-pair" if WINDOWS_DEVICES.fullmatch(name) else name or "pair"


def numbered_if_taken(name: str, pattern: str, taken: Collection[str]) -> str:
    """Case does not count, as it does not in the file names of Windows and macOS."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        candidate = pattern.format(name, number)
    return candidate
