"""The Runner that gives marks: one confined worker process at a time."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from dice_dojo.core.limits import MEGABYTE, Limits
from dice_dojo.core.process import ProcessWorker, clear_folder
from dice_dojo.core.progress import READ_THE_KIT
from dice_dojo.core.scratch import NoRoomError, remove
from dice_dojo.core.serve import SCRATCH
from dice_dojo.errors import DojoError
from dice_dojo.kit.kit import BUILT_IN, PACKAGE
from dice_dojo.sandbox.launchers import NO_START, Forker, Settings, Spawner, confines

EVERYWHERE = ["time", "memory", "output", "file-size", "processes", "environment", "guard"]
LONG_LIST, MOST_KEPT = 20_000, 2 * MEGABYTE  # In bytes, when pickled.


class ProcessRunner:
    """`secrets` are kept from the submission even where they lie inside Python's own folders.

    `wanted` is asked each tick, from another thread, whether a running request should go on.
    A judge that runs as root can give the ids of a `user` and a group for its workers.
    """

    def __init__(
        self,
        limits: Limits,
        secrets: Iterable[Path] = (),
        wanted: Callable[[], bool] | None = None,
        user: tuple[int, int] | None = None,
        hash_seed: int = 0,
    ) -> None:
        self.limits = limits
        self._wanted = wanted or (lambda: True)
        try:
            self._folder = Path(tempfile.mkdtemp(prefix="dojo-")).resolve()
            (self._folder / SCRATCH).mkdir()
        except OSError as error:
            raise NoRoomError(tempfile.tempdir or "of this system", str(error.strerror)) from None
        self._worker: ProcessWorker | None = None
        self._sent: set[int] = set()  # The hashes of long lists.
        self._common: list[bytes] = []
        hidden = [PACKAGE, BUILT_IN, *secrets]
        kits = [str(path.resolve()) for path in hidden if (path / "katas").is_dir()]
        hidden.append(Path(os.environ.get("HOME") or PACKAGE))
        names = [str(path.resolve()) for path in hidden]
        self._settings = Settings(self._folder, limits, names, kits, user, hash_seed)
        if user:
            self._folder.chmod(0o711)
            shutil.chown(self._folder / SCRATCH, *user)
        self._kit_reads = 0
        self._launchers: dict[bool, Forker | Spawner] = {}
        self._launcher(for_notebook=False)

    def _launcher(self, for_notebook: bool) -> Forker | Spawner:
        """Notebooks have their own, which imports IPython. A script must not find that loaded."""
        if for_notebook not in self._launchers:
            kind = Forker if confines() else Spawner
            self._launchers[for_notebook] = kind(self._settings, for_notebook)
        return self._launchers[for_notebook]

    @property
    def protections(self) -> list[str]:
        user = ["user"] if self._settings.user else []
        return [*EVERYWHERE, *user, *self._launchers[False].protections]

    def count_kit_reads(self) -> int:
        self._close_worker()
        count, self._kit_reads = self._kit_reads, 0
        return count

    def note_sent(self, values: bytes) -> None:
        """Reading a long list costs a worker as much as making the calls, so one that has been
        needed twice is read before the fork from then on."""
        if len(values) >= LONG_LIST:
            has_room = sum(map(len, [*self._common, values])) <= MOST_KEPT
            if hash(values) in self._sent and values not in self._common and has_room:
                self._common.append(values)
            self._sent.add(hash(values))

    def start(self, for_notebook: bool = False) -> ProcessWorker:
        self._close_worker()
        try:
            clear_folder(self._folder, self.limits)
        except OSError as error:
            raise NoRoomError(self._folder.parent, str(error.strerror)) from None
        try:
            process = self._launcher(for_notebook).start(self._common)
        except OSError:
            raise DojoError(NO_START) from None
        self._worker = ProcessWorker(process, self._folder, self.limits, self._wanted)
        return self._worker

    def _close_worker(self) -> None:
        if self._worker:
            self._worker.close()
            with suppress(OSError):  # The next start will say what is wrong with the folder.
                self._kit_reads += self._worker.progress().slots[READ_THE_KIT]
            self._worker = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close_worker()
        for launcher in self._launchers.values():
            launcher.close()
        remove(self._folder)
