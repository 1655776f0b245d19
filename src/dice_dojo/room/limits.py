"""How much a room takes, and how fast. docs/room.md states these limits."""

import time

MOST_PAIRS = 250
LONGEST_NAMES = 60
LONGEST_FILE = 50_000  # Characters.
MOST_RUNS = 1000  # For each pair.
RUNS_AT_ONCE, SECONDS_PER_RUN = 60, 1
GUESSES_AT_ONCE, SECONDS_PER_GUESS = 10, 3

TOO_LONG = (
    f"A file has more than {LONGEST_FILE:,} characters, so that run is not on the board. "
    "Make it shorter, and check again."
)


class RateLimit:
    """Allows `at_once` events in a row, and then one every so many seconds."""

    def __init__(self, at_once: int, seconds_each: float) -> None:
        self.at_once, self.seconds_each = at_once, seconds_each
        self._left, self._counted = float(at_once), time.monotonic()

    def is_reached(self) -> bool:
        now = time.monotonic()
        regained = (now - self._counted) / self.seconds_each
        self._left, self._counted = min(self._left + regained, self.at_once), now
        return self._left < 1

    def count(self) -> None:
        self._left -= 1
