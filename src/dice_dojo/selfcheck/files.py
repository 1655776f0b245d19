"""Check a saved file in a fresh process, as the judge does."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any

from ..core.given import is_given_file
from ..core.limits import LARGEST_FOLDER, MOST_FILES, USUAL_SECONDS, Budget, Limits, Stopwatch
from ..core.loaded import LoadedProgram
from ..core.process import (
    TICK,
    Meter,
    Process,
    ProcessWorker,
    clear_folder,
    pid_when_ready,
    start_python,
)
from ..core.program import Program
from ..core.reading import read_program
from ..core.scratch import remove
from ..errors import UnreadableError
from ..feedback.remarks import remarks
from .stages import Checker, Outcome, PublicKata, PublicStage

# The judge counts only the time that code computes or sleeps. Here all time counts, on a machine
# that may be busy, so there is more of it.
LIMITS = Limits(seconds=2 * USUAL_SECONDS)


class PlainRunner:
    """Each worker is a new Python, in a temporary folder. Nothing confines it."""

    limits = LIMITS

    def __init__(self) -> None:
        self.protections: list[str] = []
        self._folder = Path(tempfile.mkdtemp(prefix="dojo-")).resolve()
        self._worker: ProcessWorker | None = None

    def count_kit_reads(self) -> int:
        return 0

    def note_sent(self, values: bytes) -> None:
        """Nothing is kept from one worker for the next."""

    def start(self, for_notebook: bool = False) -> ProcessWorker:
        if self._worker:
            self._worker.close()
        clear_folder(self._folder, self.limits)
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        child = start_python(self._folder, "core.serve.run_worker", str(self._folder), **pipes)
        assert child.stdin and child.stdout

        def stop() -> None:
            child.kill()
            child.wait()

        pid_when_ready(child.stdout)
        process = Process(child.stdin, child.stdout, stop, tick_counter)
        self._worker = ProcessWorker(process, self._folder, self.limits)
        return self._worker

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        remove(self._folder)


def tick_counter(budget: Budget) -> Meter:
    """Time is counted in ticks, so a laptop that sleeps breaks no limit."""
    ticks = count()
    return Stopwatch(budget, lambda: next(ticks) * TICK).read


def text_of(path: Path) -> str:
    """The standard library can tell UTF-16 and a byte-order mark, but no code page."""
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")


def files_in(folder: Path) -> Iterator[Path]:
    """The nearest first, without hidden files, virtual environments and the self-check's own."""
    for parent, folders, names in os.walk(folder):
        paths = [Path(parent, name) for name in sorted(folders) if not name.startswith((".", "__"))]
        folders[:] = [path.name for path in paths if not (path / "pyvenv.cfg").exists()]
        for name in sorted(names, key=lambda name: not name.endswith(".py")):
            if not name.startswith(".") and not is_given_file(name):
                yield Path(parent, name)


def saved_program(path: Path, kata: PublicKata) -> Program:
    """With as many of the files around it as the judge would copy. Raises UnreadableError."""
    if not path.is_file():
        raise UnreadableError(f"{path.name} is not in this folder. Put your answer in it.")
    program = read_program(path.name, text_of(path), kata.functions)
    modules, data, room = {}, {}, LARGEST_FOLDER
    for other in islice(files_in(path.parent), MOST_FILES):
        name = other.relative_to(path.parent).as_posix()
        with suppress(OSError):
            if other != path and other.is_file() and other.stat().st_size <= room:
                room -= other.stat().st_size
                if other.suffix == ".py":
                    modules[name] = text_of(other)
                else:
                    data[name] = other.read_bytes()
    return replace(program, files=modules, data=data)


class FileChecks:
    """The stages of one saved file, each checked after those before it. Close it afterwards."""

    def __init__(self, kata: PublicKata, path: Path, checker: Checker) -> None:
        self.kata, self.path, self.checker = kata, path, checker
        self.outcomes: list[Outcome] = []
        self._runner = PlainRunner()
        self._loaded: LoadedProgram | None = None

    def check(self, stage: PublicStage) -> Outcome:
        """Raises UnreadableError if the file cannot be run at all."""
        if self._loaded is None:
            self._loaded = LoadedProgram(
                self.kata, saved_program(self.path, self.kata), self._runner
            )
        self.outcomes.append(self.checker.check(stage, self._loaded, self.outcomes))
        return self.outcomes[-1]

    def notes(self) -> list[str]:
        """What the judge would say about the file as a whole."""
        if self._loaded is None:
            return []
        stages = [outcome.found for outcome in self.outcomes]
        found = remarks(self._loaded.program, self._loaded.skipped, stages)
        return [f"Note: {remark}" for remark in found]

    def close(self) -> None:
        self._runner.close()
