"""The screen of `dojo watch --room`: watch mode, with the room's clock and a hand to raise."""

import math

from dice_dojo.cli.session_screen import ring
from dice_dojo.cli.terminal import flow, is_screen, style, wrapped
from dice_dojo.cli.watch_screen import WatchScreen, bold
from dice_dojo.practice.history import minutes_and_seconds
from dice_dojo.practice.run import Run
from dice_dojo.room.client import RoomClient
from dice_dojo.text import printable

NOT_KNOWN = 10**9  # Seconds. The room takes a time in the future as now.


class RoomScreen(WatchScreen):
    def __init__(self, client: RoomClient) -> None:
        super().__init__()
        self.client = client
        self._drawn, self._swapping = "", False

    def record(self, run: Run, is_first: bool) -> None:
        """The code as it was found is a run too, unless it is the stub or the room has it."""
        clock = self.client.clock
        record = run.record(clock.elapsed if clock else NOT_KNOWN)
        is_known = run.code == self.checker.kata.stub or self.client.is_last_sent(record)
        if not (is_first and is_known):
            self.client.send(record)

    def press(self, key: str) -> None:
        if key == "r":
            self.client.toggle_hand()
        super().press(key)

    def tick(self) -> None:
        if clock := self.client.clock:
            clock.tick()
            if clock.calls_swap and not self._swapping:
                ring()
            self._swapping = clock.calls_swap
        if self._room_lines() != self._drawn:
            self.draw()
        super().tick()

    def head(self) -> str:
        self._drawn = self._room_lines()
        return f"{self._drawn}\n{super().head()}"

    def foot(self, keys: list[str]) -> list[str]:
        return super().foot([*keys, "r lower hand" if self.client.hand else "r raise hand"])

    def _room_lines(self) -> str:
        client, clock = self.client, self.client.clock
        items = [f"Room {client.code}", *bold([printable(client.pair["names"])])]
        if clock and is_screen():  # A log would get a new screen every second.
            items.append(minutes_and_seconds(math.ceil(clock.remaining)))
        if clock and (clock.paused or clock.calls_swap):
            items.append(style("PAUSED" if clock.paused else "SWAP SEATS", "yellow", True))
        if client.hand:
            items.append(style("HAND RAISED", "yellow", True))
        warnings = [
            style(wrapped(text), "yellow") for text in (client.problem, client.refusal) if text
        ]
        return "\n".join([flow(items, gap="   "), *warnings])
