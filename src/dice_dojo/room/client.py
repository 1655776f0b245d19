"""A terminal pair's connection to a room. page/pair.js does the same in a browser."""

import json
import re
import threading
from dataclasses import asdict
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from secrets import token_hex
from typing import Any, Self
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.practice.history import RunRecord, TurnClock
from dice_dojo.room import limits
from dice_dojo.text import printable, shorten

JOIN_URL = re.compile(r"(?:http://)?([\w.:\[\]-]+)/([a-z0-9]+)/?", re.IGNORECASE | re.ASCII)
SYNC_SECONDS = 1
TIMEOUT_SECONDS = 5
NO_CONNECTION = "No connection to the room. Go on: your runs will be sent later."


class RefusedError(DojoError):
    def __init__(self, reply: HTTPError) -> None:
        with reply:
            super().__init__(printable(shorten(reply.read(1000).decode("utf-8", "replace"))))
        self.status = reply.code


class RoomClient:
    """`folder` keeps the pair's token and its unsent runs, so both outlive this process.

    As a context manager, it keeps in touch with the room from a thread.
    """

    def __init__(self, url: str, folder: Path) -> None:
        found = JOIN_URL.fullmatch(url.strip())
        if not found:
            raise DojoError(
                f"{url} is not a join address. One looks like http://10.0.0.5:8000/BCDFG"
            )
        self.server, self.code = f"http://{found[1]}", found[2].upper()
        self.folder = folder / f"room-{self.code}"
        self.pair = files.read_state(self.folder / "pair.json", token=str, kata=str, names=str)
        self.clock: TurnClock | None = None
        self.hand = False
        self.problem = ""  # With the connection.
        self.refusal = ""  # Of the latest run.
        self._wanted_hand: bool | None = None
        self._wake, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._keep_in_touch, daemon=True)

    def kata_name(self) -> str:
        return str((self.pair or self._ask_to_join("kata"))["kata"])

    def join(self, kata: str, names: str) -> None:
        token = token_hex(16)
        names = self._ask_to_join("join", {"token": token, "names": names})["names"]
        self.pair = {"token": token, "kata": kata, "names": names}
        files.write_state(self.folder / "pair.json", self.pair)

    def _ask_to_join(self, path: str, body: dict[str, Any] | None = None) -> Any:
        try:
            return self._ask(f"{self.code}/{path}", body)
        except (OSError, HTTPException, ValueError):
            raise DojoError(
                f"No room answers at {self.server}. Check the address, and that you are on the "
                "facilitator's Wi-Fi."
            ) from None

    def _ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.server}/{path}", data, {"Content-Type": "application/json"})
        direct = build_opener(ProxyHandler({}))  # A school's proxy cannot reach into the room.
        try:
            with direct.open(request, timeout=TIMEOUT_SECONDS) as reply:
                return json.load(reply)
        except HTTPError as error:
            raise RefusedError(error) from None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join(TIMEOUT_SECONDS)

    def unsent(self) -> list[Path]:
        return sorted(self.folder.glob("run-*.json"))

    def is_last_sent(self, run: RunRecord) -> bool:
        return self.pair.get("last_files") == [run.code, run.tests]

    def send(self, run: RunRecord) -> None:
        self.refusal = ""
        if max(len(run.code), len(run.tests)) > limits.LONGEST_FILE:
            self.refusal = limits.TOO_LONG
            return
        numbers = [int(path.stem.removeprefix("run-")) for path in self.unsent()]
        path = self.folder / f"run-{max(numbers, default=0) + 1:05}.json"
        files.write_state(path, asdict(run) | {"id": token_hex(16)})
        self.pair["last_files"] = [run.code, run.tests]
        files.write_state(self.folder / "pair.json", self.pair)
        self._wake.set()

    def toggle_hand(self) -> None:
        self._wanted_hand = self.hand = not self.hand
        self._wake.set()

    def _keep_in_touch(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._stopping
            self._wake.clear()
            while self.sync() and self.unsent():
                pass
            if not self._stopping:
                self._wake.wait(SYNC_SECONDS)

    def sync(self) -> bool:
        """Send the oldest unsent run, if there is one, and read the clock. False if that fails."""
        body, oldest, hand = {"token": self.pair["token"]}, self.unsent()[:1], self._wanted_hand
        if hand is not None:
            body["hand"] = hand
        try:
            if oldest:
                body["run"] = files.read_state(oldest[0])
            status = self._ask("sync", body)
        except (OSError, HTTPException, ValueError):
            self.problem = NO_CONNECTION
            return False
        except DojoError as error:
            if isinstance(error, RefusedError) and error.status != HTTPStatus.BAD_REQUEST:
                self.problem = str(error)
                return False
            self.refusal = str(error)  # Sending that run again would not help.
        else:
            self.problem, self.clock = "", TurnClock(**status["clock"])
            if self._wanted_hand == hand:
                self._wanted_hand, self.hand = None, status["hand"]
        for path in oldest:
            path.unlink(missing_ok=True)
        return True
