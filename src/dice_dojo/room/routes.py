"""The room's HTTP server. Joining needs the code, writing a token, and the board its secret."""

import asyncio
import contextlib
import gzip
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Any

import segno
from aiohttp import web
from voluptuous import All, In, Length, Match, Maybe, Optional, Range, Schema
from voluptuous import Any as Either

from dice_dojo import files, server
from dice_dojo.practice.history import COLOURS, RunRecord
from dice_dojo.room import board, limits, retrospective
from dice_dojo.room.pages import PairPage, digest, render
from dice_dojo.room.state import Pair, Room

CLOCK_SAVE_SECONDS = 1
PIECE = 2**16
ID = All(str, Match(r"[0-9a-f]{32}\Z"))
SHORT_TEXT = All(str, Length(max=200))
JOIN = Schema({"token": ID, "names": str}, required=True)
RUN = {
    "id": ID,
    "seconds": All(Either(int, float), Range(0, 10**9)),
    "colour": In(COLOURS),
    "passed": [SHORT_TEXT],
    "stage": SHORT_TEXT,
    "mistake": SHORT_TEXT,
    "failure": SHORT_TEXT,
    "message": All(str, Length(max=10_000)),
    "code": str,
    "tests": str,
}
SYNC = Schema({"token": ID, Optional("hand"): bool, Optional("run"): RUN}, required=True)
COMMAND = Schema({"paused": bool, "swap": True, "lowerHand": int, "project": Maybe(str)})


def room_app(room: Room, page: PairPage, join_url: str) -> web.Application:
    pairs, facilitator = PairRoutes(room, page, join_url), BoardRoutes(room, join_url)
    code, secret = "/{code:[A-Za-z0-9]+}", "/board/{secret}"

    async def keep_time() -> None:
        while True:
            await asyncio.sleep(CLOCK_SAVE_SECONDS)
            if not room.clock.paused:
                room.save_clock()

    async def while_serving(_app: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(keep_time())
        yield
        task.cancel()

    app = server.new_app()
    app.cleanup_ctx.append(while_serving)
    app.add_routes(
        [
            web.get(secret, facilitator.page),
            web.get(f"{secret}/state", facilitator.state),
            web.post(f"{secret}/state", facilitator.command),
            web.get(secret + "/pairs/{number:[0-9]{1,4}}", facilitator.runs),
            web.get(f"{secret}/retrospective", facilitator.retrospective),
            web.get("/", pairs.ask_for_code),
            web.post("/sync", pairs.sync),
            web.get(code, pairs.page),
            web.get(f"{code}/", pairs.page),
            web.get(code + "/python/{name}", pairs.python),
            web.get(f"{code}/kata", pairs.kata),
            web.post(f"{code}/join", pairs.join),
            web.get(f"{code}/projector", pairs.projector),
            web.get(f"{code}/projector/state", pairs.projector_state),
        ]
    )
    return app


class PairRoutes:
    """What anyone in the room may ask for."""

    def __init__(self, room: Room, page: PairPage, join_url: str) -> None:
        self.room, self.pair_page, self.join_url = room, page, join_url
        self.guesses: dict[str | None, limits.RateLimit] = defaultdict(
            lambda: limits.RateLimit(limits.GUESSES_AT_ONCE, limits.SECONDS_PER_GUESS)
        )

    def require_code(self, request: web.Request) -> None:
        """After many wrong codes the right one must wait too, or guessing would not be slower."""
        guesses = self.guesses[request.remote]
        if guesses.is_reached():
            problem = "Too many wrong codes. Wait a few seconds, and try again."
            raise web.HTTPTooManyRequests(**refusal_body(request, problem))
        if not server.is_same(request.match_info["code"].upper(), self.room.code):
            guesses.count()
            problem = "That is not this room's code. Look at the projector, and try again."
            raise web.HTTPNotFound(**refusal_body(request, problem))

    async def ask_for_code(self, request: web.Request) -> web.Response:
        code = request.query.get("code", "").strip()
        if code.isascii() and code.isalnum():
            raise web.HTTPSeeOther(f"/{code.upper()}")
        return server.html_response(render("enter.html", problem=""))

    async def page(self, request: web.Request) -> web.Response:
        self.require_code(request)
        html = self.pair_page.html
        headers = {"Cache-Control": "private, no-cache", "ETag": f'"{digest(html)}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            raise web.HTTPNotModified(headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            html = gzip.decompress(html)
        return web.Response(body=html, headers=headers, content_type="text/html", charset="utf-8")

    async def python(self, request: web.Request) -> web.StreamResponse:
        self.require_code(request)
        data = self.pair_page.payload.get(request.match_info["name"])
        if data is None:
            raise web.HTTPNotFound(text="The room has changed. Reload the page.")
        reply = web.StreamResponse(headers={"Cache-Control": "private, max-age=604800, immutable"})
        reply.content_length = len(data)
        # In pieces, or each slow laptop would cost the server a copy of the whole file.
        with contextlib.suppress(ConnectionError):
            await reply.prepare(request)
            for start in range(0, len(data), PIECE):
                await reply.write(data[start : start + PIECE])
        return reply

    async def kata(self, request: web.Request) -> web.Response:
        self.require_code(request)
        return web.json_response({"kata": self.room.kata.name})

    async def join(self, request: web.Request) -> web.Response:
        self.require_code(request)
        body = await server.read_json(request, JOIN)
        return self.status(self.room.join(body["token"], body["names"]))

    async def sync(self, request: web.Request) -> web.Response:
        """A pair calls this every second or two, with its oldest unsent run if it has one."""
        body = await server.read_json(request, SYNC)
        pair = self.room.pair_with(body["token"])
        if pair is None:
            raise web.HTTPForbidden(text="Another room is at this address now. Join it anew.")
        pair.heard = time.monotonic()
        if "hand" in body:
            self.room.set_hand(pair, body["hand"])
        if run := body.get("run"):
            if pair.rate.is_reached():
                raise web.HTTPTooManyRequests(text="Too many runs at once. The rest will follow.")
            pair.rate.count()
            run_id = run.pop("id")
            self.room.add_run(pair, run_id, RunRecord(**run))
        return self.status(pair)

    def status(self, pair: Pair) -> web.Response:
        self.room.clock.tick()
        clock, hand = asdict(self.room.clock), pair.hand_raised is not None
        return web.json_response({"names": pair.names, "hand": hand, "clock": clock})

    async def projector(self, request: web.Request) -> web.Response:
        self.require_code(request)
        qr = segno.make_qr(self.join_url).svg_data_uri(border=3, light="white", omitsize=True)
        address = self.join_url.removeprefix("http://").removesuffix(self.room.code)
        values = {"kata": self.room.kata, "address": address, "code": self.room.code, "qr": qr}
        return server.html_response(render("projector.html", **values))

    async def projector_state(self, request: web.Request) -> web.Response:
        self.require_code(request)
        return web.json_response(board.projector_view(self.room))


def refusal_body(request: web.Request, problem: str) -> dict[str, Any]:
    """A browser gets the form for the code. A program gets only the words."""
    if "text/html" in request.headers.get("Accept", ""):
        return {"text": render("enter.html", problem=problem), "content_type": "text/html"}
    return {"text": problem}


class BoardRoutes:
    """What only the facilitator may ask for."""

    def __init__(self, room: Room, join_url: str) -> None:
        self.room, self.join_url = room, join_url

    def pair(self, number: int) -> Pair:
        if not 1 <= number <= len(self.room.pairs):
            raise web.HTTPNotFound(text="There is no such pair.")
        return self.room.pairs[number - 1]

    async def page(self, request: web.Request) -> web.Response:
        server.require_secret(request, self.room.secret)
        values = {"kata": self.room.kata, "code": self.room.code, "secret": self.room.secret}
        return server.html_response(render("board.html", join_url=self.join_url, **values))

    async def state(self, request: web.Request) -> web.Response:
        server.require_secret(request, self.room.secret)
        return web.json_response(board.board_view(self.room))

    async def command(self, request: web.Request) -> web.Response:
        server.require_secret(request, self.room.secret)
        body = await server.read_json(request, COMMAND)
        if "paused" in body:
            self.room.pause(body["paused"])
        if "swap" in body:
            self.room.clock.tick()
            self.room.clock.next_turn()
            self.room.pause(False)
        if "lowerHand" in body:
            self.room.set_hand(self.pair(body["lowerHand"]), False)
        if "project" in body:
            self.room.projected = body["project"]
        return web.json_response(board.board_view(self.room))

    async def runs(self, request: web.Request) -> web.Response:
        server.require_secret(request, self.room.secret)
        pair = self.pair(int(request.match_info["number"]))
        runs = self.room.database.runs(pair.number)
        return web.json_response([board.replay_step(self.room.kata, run) for run in runs])

    async def retrospective(self, request: web.Request) -> web.Response:
        server.require_secret(request, self.room.secret)
        page = retrospective.room_retrospective(self.room)
        files.write(self.room.folder / retrospective.FILENAME, page)
        return server.html_response(page)
