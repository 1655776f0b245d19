"""Call the functions that a notebook's kernel holds now, quietly and for a limited time."""

import builtins
import ctypes
import io
import json
import linecache
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType

from ..core.calls import Answers, Calls, Missing
from ..core.folder import Folder
from ..core.limits import Breach, Budget, Limits, Stopwatch
from ..core.loaded import LoadedProgram
from ..core.process import TICK
from ..core.program import Program
from ..core.progress import Progress, blank
from ..core.runner import Reply, Request, StoppedError, read_reply
from ..core.student import StudentModule
from .stages import PublicKata

LABEL = "its cell"


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class TimeLimit:
    """Raises OutOfTime in the code that it surrounds. `call` gives the number of the call.

    The time is the processor's, so a busy or sleeping machine stops nobody. A thread does the
    watching, as Windows has no alarm signal.
    """

    def __init__(self, budget: Budget, call: Callable[[], int] = lambda: 0) -> None:
        self.stopwatch, self.call = Stopwatch(budget, time.process_time), call
        self.breach: Breach | None = None
        self.over = threading.Event()

    def __enter__(self) -> None:
        with suppress(RuntimeError):  # Python in a browser has no threads, and so gets no limit.
            threading.Thread(target=self.watch, args=[threading.get_ident()], daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self.over.set()

    def watch(self, thread: int) -> None:
        while not self.breach and not self.over.wait(TICK):
            self.breach = self.stopwatch.read(self.call())
        if not self.over.is_set():
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))


def no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer input(). Use the function's arguments.")


@contextmanager
def unattended(progress: Progress) -> Iterator[None]:
    """One print or input() in a function would otherwise happen thousands of times."""
    usual_input, builtins.input = builtins.input, no_input
    output = io.TextIOWrapper(progress, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    finally:
        builtins.input = usual_input


class OwnFolder(Folder):
    def add(self, files: dict[str, bytes]) -> None:
        """This is the student's own folder, so nothing in it is overwritten."""
        super().add({name: data for name, data in files.items() if not Path(name).exists()})


class LiveModule(StudentModule):
    cell = ""  # The source of the cell that `place_of` last named.

    def label_of_frame(self, frame: FrameType) -> str:
        return LABEL if frame.f_globals is self.names else ""

    def place_of(self, error: BaseException) -> tuple[str, int]:
        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            if frame.f_globals is self.names:
                self.cell = "".join(linecache.getlines(frame.f_code.co_filename))
                return LABEL, line
        return "", 0


class LiveWorker:
    """The kernel itself, in the place of both a runner and its worker."""

    alive, inputs, limits = True, (), Limits()

    def __init__(self, module: ModuleType) -> None:
        self.protections: list[str] = []
        self.progress = Progress(memoryview(blank(self.limits.output_bytes)))
        self.student = LiveModule(self.progress)
        self.student.folder = OwnFolder()
        self.student.begin(module, [])
        self.student.folder.note_imports()

    def ask(
        self, request: Request[Reply], budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Reply:
        self.progress.clear()
        limit, reply = TimeLimit(budget, lambda: self.progress.step), ""
        with suppress(OutOfTime), unattended(self.progress), limit:
            reply = json.dumps(request.run(self.student))
        if limit.breach:
            raise StoppedError.at(self.progress, limit.breach)
        return read_reply(request, reply)

    def start(self, for_notebook: bool = False) -> "LiveWorker":
        return self

    def count_kit_reads(self) -> int:
        return 0

    def note_sent(self, values: bytes) -> None:
        """Nothing is kept."""

    def close(self) -> None:
        """The kernel goes on."""


class LiveProgram(LoadedProgram):
    """Its cells have run already, so there is nothing to load."""

    def __init__(self, kata: PublicKata, module: ModuleType) -> None:
        self.kernel = LiveWorker(module)
        super().__init__(kata, Program(()), self.kernel)

    def worker(self) -> LiveWorker:
        return self.kernel

    def call(
        self, calls: Calls, budget: Budget, meanwhile: Callable[[], object] | None = None
    ) -> Answers | Missing:
        reply = super().call(calls, budget, meanwhile)
        self.program = Program.of(LABEL, self.kernel.student.cell)  # For quoting an error's line.
        return reply
