"""The Runner of every door but the browser: one worker process at a time."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from dice_dojo.errors import DojoError
from dice_dojo.sandbox.inside.progress import blank
from dice_dojo.sandbox.inside.serve import PROGRESS, SCRATCH
from dice_dojo.sandbox.limits import MEGABYTE, Limits
from dice_dojo.sandbox.process.launchers import NO_START, Forker, Spawner, confines
from dice_dojo.sandbox.process.scratch import NoRoomError, check_room, empty, remove
from dice_dojo.sandbox.process.worker import ProcessWorker

EVERYWHERE = ["time", "memory", "output", "file-size", "processes", "environment"]
LONG_LIST, MOST_KEPT = 20_000, 2 * MEGABYTE  # In bytes, when pickled.


class ProcessRunner:
    """`secrets` are kept from the submission even where they lie inside Python's own folders.

    `wanted` is asked each tick, from another thread, whether a running request should go on.
    """

    def __init__(
        self, limits: Limits, secrets: Iterable[Path] = (), wanted: Callable[[], bool] | None = None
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
        self._launcher: Forker | Spawner
        if confines():
            self._launcher = Forker(self._folder, limits, secrets)
        else:
            self._launcher = Spawner(self._folder)

    @property
    def protections(self) -> list[str]:
        return [*EVERYWHERE, *self._launcher.protections]

    def note_sent(self, values: bytes) -> None:
        """Reading a long list costs a worker as much as making the calls, so one that has been
        needed twice is read before the fork from then on."""
        if len(values) >= LONG_LIST:
            has_room = sum(map(len, [*self._common, values])) <= MOST_KEPT
            if hash(values) in self._sent and values not in self._common and has_room:
                self._common.append(values)
            self._sent.add(hash(values))

    def start(self) -> ProcessWorker:
        if self._worker:
            self._worker.close()
        try:
            self._clear_folder()
        except OSError as error:
            raise NoRoomError(self._folder.parent, str(error.strerror)) from None
        try:
            process = self._launcher.start(self._common)
        except OSError:
            raise DojoError(NO_START) from None
        self._worker = ProcessWorker(
            process, self._launcher.stop, self._folder, self.limits, self._wanted
        )
        return self._worker

    def _clear_folder(self) -> None:
        empty(self._folder / SCRATCH)
        check_room(self._folder.parent)
        progress = self._folder / PROGRESS
        progress.unlink(missing_ok=True)
        progress.write_bytes(blank(self.limits.output_bytes))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._launcher.close()
        remove(self._folder)
