"""A few bytes of memory that say what the worker is doing.

They hold the number of the step in progress and what that step has printed. A process shares them
through a file, so the call that hung or crashed is known without any help from the worker.
"""

import io
import struct
from typing import Any

HEADER = struct.Struct("3I")
CURRENT, PRINTER, LENGTH = range(3)  # The step in progress, the last that printed, and how much.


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

    def printed(self) -> str:
        """What the step in progress has printed."""
        if self.slots[PRINTER] != self.step:
            return ""
        kept = bytes(self.text[: self.slots[LENGTH]])
        text = kept.decode("utf-8", "replace")
        if kept and len(kept) == len(self.text):
            return text + "\n[the rest is cut]"
        return text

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
