"""A room, and its server in a thread of this process, on the loopback."""

import asyncio
import gzip
import json
import threading
from http.client import HTTPConnection

import pytest
from aiohttp import web

from dice_dojo import server
from dice_dojo.practice.history import RunRecord
from dice_dojo.room.pages import PairPage
from dice_dojo.room.routes import room_app
from dice_dojo.room.state import Room
from samples import YACHT


@pytest.fixture
def record():
    """A run that passes so many stages of Yacht."""

    def make(passed=0, **fields):
        ids = [stage.id for stage in YACHT.core] + [""]
        usual = {"seconds": 0, "colour": "red", "mistake": "", "failure": "", "message": "Wrong."}
        usual |= {"passed": ids[:passed], "stage": ids[passed], "code": "# code", "tests": "# t"}
        return RunRecord(**usual | fields)

    return make


@pytest.fixture
def room(tmp_path):
    opened = Room(YACHT, tmp_path / "room")
    yield opened
    opened.database.close()


class Served:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        self.loop, listener = asyncio.new_event_loop(), server.listen("127.0.0.1", self.port)
        self.port = server.port_of(listener)
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        self.wait_for(self._start(listener))

    async def _start(self, listener):
        self.room = Room(YACHT, self.folder)
        self.url = f"http://127.0.0.1:{self.port}/{self.room.code}"
        page = PairPage(gzip.compress(b"the page"), {"abc": b"python" * 50_000})
        self.runner = web.AppRunner(room_app(self.room, page, self.url))
        await self.runner.setup()
        await web.SockSite(self.runner, listener).start()

    async def _stop(self):
        await self.runner.cleanup()
        self.room.close()

    def stop(self):
        self.wait_for(self._stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def ask(self, path, body=None, headers=None):
        """The status and the text. CODE and SECRET in the path stand for the room's."""
        path = path.replace("CODE", self.room.code).replace("SECRET", self.room.secret)
        connection = HTTPConnection("127.0.0.1", self.port)
        data = None if body is None else json.dumps(body)
        connection.request("POST" if data else "GET", path, data, headers or {})
        self.reply = connection.getresponse()
        text = self.reply.read().decode()
        connection.close()
        return self.reply.status, text

    def board(self, command=None):
        return json.loads(self.ask("/board/SECRET/state", command)[1])


@pytest.fixture
def served(tmp_path):
    running = Served(tmp_path / "room")
    running.start()
    yield running
    running.stop()
