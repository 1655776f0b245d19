"""Single key presses, without Enter."""

import contextlib
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from itertools import takewhile

# An arrow or function key comes as one of these, and then a code that may hold a letter.
SPECIAL = ("\x1b", "\x00", "\xe0")

if sys.platform == "win32":
    import msvcrt

    import click

    single_keys = contextlib.nullcontext

    def typed(seconds: float) -> str:
        time.sleep(seconds)
        with contextlib.suppress(EOFError):  # Ctrl-Z.
            return click.getchar() if msvcrt.kbhit() else ""
        return ""

else:
    import select
    import termios
    import tty

    # click.getchar will not do here. It discards a key that is already waiting, so it cannot be
    # polled, and while it blocks, Ctrl-C and line ends do not work.

    @contextlib.contextmanager
    def single_keys() -> Iterator[None]:
        if not os.isatty(0):
            yield
            return
        before = termios.tcgetattr(0)
        try:
            tty.setcbreak(0)
            yield
        finally:
            termios.tcsetattr(0, termios.TCSADRAIN, before)

    def typed(seconds: float) -> str:
        if not select.select([0], [], [], seconds)[0]:
            return ""
        data = os.read(0, 1024)
        if not data:  # The input has ended. Go on watching.
            time.sleep(seconds)
        return data.decode("ascii", "ignore")


def commands_in(text: str) -> str:
    return "".join(takewhile(lambda key: key not in SPECIAL, text)).lower()


class Keyboard:
    """Use it inside `single_keys()`. A key pressed during a check waits its turn."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()

    def next(self, seconds: float) -> str:
        """The next key, or "" if none comes in so many seconds."""
        if not self._waiting:
            self._waiting.extend(commands_in(typed(seconds)))
        return self._waiting.popleft() if self._waiting else ""

    def has_waiting(self, key: str) -> bool:
        """Keys from a pipe are a script, and none of them jumps the queue."""
        if not os.isatty(0):
            return False
        self._waiting.extend(commands_in(typed(0)))
        return key in self._waiting
