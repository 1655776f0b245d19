"""The board: a small shared file that tells the judge what the worker is doing.

It holds the number of the call in progress and what that call has printed, so the judge can
name the call that hung or crashed without any help from the worker.
"""

import io
import mmap
import struct
from typing import Any, BinaryIO

HEADER = struct.Struct("3I")
CURRENT, PRINTER, LENGTH = range(3)


class Board(io.RawIOBase):
    """The worker's side, which also serves as its standard output."""

    def __init__(self, file: BinaryIO) -> None:
        memory = memoryview(mmap.mmap(file.fileno(), 0))
        self.slots = memory[: HEADER.size].cast("I")
        self.text = memory[HEADER.size :]

    def clear(self) -> None:
        self.slots[CURRENT] = self.slots[LENGTH] = 0

    def close(self) -> None:
        """Stay open, whatever the student does to sys.stdout."""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        slots = self.slots
        start = slots[LENGTH] if slots[PRINTER] == slots[CURRENT] else 0
        kept = bytes(data[: len(self.text) - start])
        self.text[start : start + len(kept)] = kept
        slots[PRINTER], slots[LENGTH] = slots[CURRENT], start + len(kept)
        return len(data)


def read_board(data: bytes) -> tuple[int, bytes]:
    """The judge's side: the number of the latest call, and what it printed."""
    current, printer, length = HEADER.unpack_from(data.ljust(HEADER.size, b"\0"))
    return current, data[HEADER.size :][:length] if printer == current else b""
