"""Notice that the learner has saved a file."""

import contextlib
from pathlib import Path

from dice_dojo.kit.kata import Kata

Listing = set[tuple[str, int, int, int]]  # Each Python file's name, time, size and inode.


class Saves:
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
