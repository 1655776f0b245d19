"""The Runner of every door but the browser: one worker process at a time."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from dice_dojo.errors import DojoError
from dice_dojo.sandbox.inside.progress import blank
from dice_dojo.sandbox.inside.serve import PROGRESS, READY, SCRATCH
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.process.launchers import NO_START, Forker, Spawner, confines
from dice_dojo.sandbox.process.scratch import empty
from dice_dojo.sandbox.process.worker import ProcessWorker

EVERYWHERE = ["time", "memory", "output", "file-size", "processes", "environment"]


class ProcessRunner:
    """`secrets` are kept from the submission even where they lie inside Python's own folders.

    `wanted` is asked each tick, from another thread, whether a running request should go on.
    """

    def __init__(
        self, limits: Limits, secrets: Iterable[Path] = (), wanted: Callable[[], bool] | None = None
    ) -> None:
        self.limits = limits
        self._wanted = wanted or (lambda: True)
        self._folder = Path(tempfile.mkdtemp(prefix="dojo-")).resolve()
        (self._folder / SCRATCH).mkdir()
        self._worker: ProcessWorker | None = None
        self._launcher: Forker | Spawner
        if confines():
            self._launcher = Forker(self._folder, limits, secrets)
        else:
            self._launcher = Spawner(self._folder)

    @property
    def protections(self) -> list[str]:
        return [*EVERYWHERE, *self._launcher.protections]

    def start(self) -> ProcessWorker:
        if self._worker:
            self._worker.close()
        empty(self._folder / SCRATCH)
        progress = self._folder / PROGRESS
        progress.unlink(missing_ok=True)
        progress.write_bytes(blank(self.limits.output_bytes))
        try:
            process = self._launcher.start()
        except (OSError, ValueError):
            raise DojoError(NO_START) from None
        if process.replies.read(1) != READY:
            raise DojoError(NO_START)
        self._worker = ProcessWorker(
            process, self._launcher.stop, self._folder, self.limits, self._wanted
        )
        return self._worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.close()
        self._launcher.close()
        with contextlib.suppress(OSError):
            empty(self._folder / SCRATCH)
        shutil.rmtree(self._folder, ignore_errors=True)
