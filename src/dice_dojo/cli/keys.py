"""Single key presses, without Enter."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator

Reader = Callable[[float], str]

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def keyboard() -> Iterator[Reader]:
        def read(seconds: float) -> str:
            time.sleep(seconds)
            return msvcrt.getwch().lower() if msvcrt.kbhit() else ""

        yield read

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def keyboard() -> Iterator[Reader]:
        """Yield a function that waits so many seconds for a key, and gives "" for none."""

        def read(seconds: float) -> str:
            if not select.select([0], [], [], seconds)[0]:
                return ""
            key = os.read(0, 1)
            if key == b"\x1b" and select.select([0], [], [], 0)[0]:
                os.read(0, 16)  # An arrow or function key, whose code ends in a letter.
            elif not key:  # The input has ended. Go on watching.
                time.sleep(seconds)
            return key.decode("ascii", "ignore").lower()

        before = termios.tcgetattr(0) if os.isatty(0) else None
        try:
            if before:
                tty.setcbreak(0)
            yield read
        finally:
            if before:
                termios.tcsetattr(0, termios.TCSADRAIN, before)
