"""A few bytes of memory that say what the worker is doing.

They hold the number of the call in progress and what that call has printed. A process shares them
through a file, so the call that hung or crashed is known without any help from the worker.
"""

import io
import struct
from typing import Any

HEADER = struct.Struct("6I")
CURRENT, PRINTER, LENGTH = range(3)  # The call in progress, the last that printed, and how much.
PIECE, LINE = 3, 4  # While a program loads: the file or cell, and the top-level statement in it.
READ_THE_KIT = 5  # Set if the code has tried to read a solution or a hidden test.


def blank(output_bytes: int) -> bytearray:
    return bytearray(HEADER.size + output_bytes)


class Progress(io.RawIOBase):
    """It also serves as the worker's standard output."""

    def __init__(self, memory: memoryview) -> None:
        self.slots = memory[: HEADER.size].cast("I")
        self.text = memory[HEADER.size :]

    @property
    def step(self) -> int:
        return self.slots[CURRENT]

    @step.setter
    def step(self, number: int) -> None:
        self.slots[CURRENT] = number

    @property
    def place(self) -> tuple[int, int]:
        return self.slots[PIECE], self.slots[LINE]

    def move_to(self, piece: int, line: int) -> None:
        self.slots[PIECE], self.slots[LINE] = piece, line

    def printed(self) -> str:
        """What the call in progress has printed."""
        if self.slots[PRINTER] != self.step:
            return ""
        kept = bytes(self.text[: self.slots[LENGTH]])
        text = kept.decode("utf-8", "replace")
        if kept and len(kept) == len(self.text):
            return text + "\n[the rest is cut]"
        return text

    def clear(self) -> None:
        self.slots[CURRENT] = self.slots[LENGTH] = self.slots[LINE] = 0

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
