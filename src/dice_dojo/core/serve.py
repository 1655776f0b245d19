"""A worker process's loop: pickled requests in, JSON replies out, each behind its length."""

import mmap
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from .progress import Progress
from .runner import Responder

PROGRESS, SCRATCH = "progress", "scratch"
WINDOWS_STACK = 32 * 2**20


def open_progress(folder: Path) -> Progress:
    with (folder / PROGRESS).open("r+b") as file:
        return Progress(memoryview(mmap.mmap(file.fileno(), 0)))


def serve(requests: int, replies: int, progress: Progress, scratch: Path) -> NoReturn:
    os.chdir(scratch)
    sys.path.append(str(scratch))
    sys.setrecursionlimit(10_000)  # A suite may go deeper than the student's own tries did.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    responder, pid = Responder(progress), os.getpid()
    reader, writer = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")
    try:
        os.write(replies, pid.to_bytes(4, "little"))  # This says that it is ready.
        while size := int.from_bytes(reader.read(4), "little"):
            reply = responder.answer(pickle.loads(reader.read(size))).encode("ascii")
            if os.getpid() != pid:  # The student's code forked, and this is the copy.
                break
            writer.write(len(reply).to_bytes(4, "little") + reply)
            writer.flush()
    finally:
        os._exit(0)


def run_worker(folder: str, prepare: Callable[[Progress], None] | None = None) -> None:
    """A worker started afresh, on any system, talking over its standard input and output."""
    progress = open_progress(Path(folder))
    arguments = (os.dup(0), os.dup(1), progress, Path(folder) / SCRATCH)
    if prepare:
        prepare(progress)
    if sys.platform == "win32":
        import threading

        # The main thread's stack is too small there for deep recursion through functools.cache.
        threading.stack_size(WINDOWS_STACK)
        thread = threading.Thread(target=serve, args=arguments)
        thread.start()
        thread.join()
    else:
        serve(*arguments)
