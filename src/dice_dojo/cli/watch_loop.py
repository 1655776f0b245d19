"""The event loop of `dojo watch` and `dojo session`: saves and keys in, screens out."""

import contextlib
import time
from pathlib import Path

from dice_dojo.cli.keys import Keyboard, single_keys
from dice_dojo.cli.watch_screen import WatchScreen
from dice_dojo.core.runner import AbandonedError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.checker import Checker
from dice_dojo.practice.run import Run
from dice_dojo.practice.workspace import Workspace

POLL_SECONDS = 0.02
PATIENCE_SECONDS = 1
Target = tuple[Kata, bool]  # A kata, and whether with its extensions.
Listing = set[tuple[str, int, int, int]]  # Each Python file's name, time, size and inode.


class WatchLoop:
    """A save in the folder of another of the `katas` moves the watch there."""

    def __init__(self, workspace: Workspace, katas: list[Kata], screen: WatchScreen) -> None:
        self.workspace, self.screen, self.keyboard = workspace, screen, Keyboard()
        self.saves = SaveWatcher({kata: workspace.file(kata).parent for kata in katas})
        self._waiting_since: float | None = None  # For a verdict.

    def run(self, kata: Kata, extensions: bool) -> None:
        target: Target | None = (kata, extensions)
        with single_keys(), self.screen:
            while target:
                with Checker(self.workspace, *target, self._is_wanted) as checker:
                    target = self._follow(checker)

    def _follow(self, checker: Checker) -> Target | None:
        """Returns what to watch next, or None to quit."""
        self.screen.begin(checker)
        is_checked = False
        while True:
            if not is_checked:
                is_checked = self._check(checker)
            key = self.keyboard.next(POLL_SECONDS)
            if key == "q":
                return None
            if key == "e" and self.screen.run and self.screen.run.change.stage is None:
                return checker.kata, True
            self.screen.press(key)
            self.screen.tick()
            if changed := self.saves.poll():
                if checker.kata not in changed:
                    return changed[0], False
                is_checked = False

    def _check(self, checker: Checker) -> bool:
        """False if it gives way to a newer save, or to q."""
        if self.saves.pending() or self.keyboard.has_waiting("q"):
            return False
        self._waiting_since = time.monotonic()
        before = self.screen.run
        try:
            self.screen.show_clues(checker.check(self._show_verdict))
        except AbandonedError:
            return False
        finally:
            # A run whose search for clues was cut short still counts.
            if self.screen.run and self.screen.run is not before:
                self.screen.record(self.screen.run, is_first=before is None)
        return True

    def _show_verdict(self, run: Run) -> None:
        self._waiting_since = None
        self.screen.show_verdict(run)

    def _is_wanted(self, stage: Stage) -> bool:
        """The judge's watchdog asks this from its own thread, while this one waits for it."""
        if self._waiting_since and time.monotonic() - self._waiting_since > PATIENCE_SECONDS:
            self.screen.show_delay(stage)
        self.screen.tick()
        return not self.saves.pending() and not self.keyboard.has_waiting("q")


class SaveWatcher:
    """Polls a few folders. That sees a save by rename, and works on network and WSL drives."""

    def __init__(self, folders: dict[Kata, Path]) -> None:
        self.folders = folders
        self._told = self._latest = self._look()

    def poll(self) -> list[Kata]:
        """The katas with a change, once it has stood still from one poll to the next."""
        before, self._latest = self._latest, self._look()
        if before != self._latest:
            return []
        changed = [kata for kata in self.folders if self._latest[kata] != self._told[kata]]
        self._told = self._latest
        return changed

    def pending(self) -> bool:
        """Whether there is a change that `poll` has not told of yet."""
        return self._look() != self._told

    def _look(self) -> dict[Kata, Listing]:
        return {kata: listing(folder) for kata, folder in self.folders.items()}


def listing(folder: Path) -> Listing:
    found = set()
    for path in folder.glob("[!.]*.py"):
        with contextlib.suppress(OSError):
            stat = path.stat()
            found.add((path.name, stat.st_mtime_ns, stat.st_size, stat.st_ino))
    return found
