"""The server layer, on the loopback."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from voluptuous import Schema

from dice_dojo import server
from dice_dojo.errors import DojoError


async def double(request):
    server.require_secret(request, "abc")
    body = await server.read_json(request, Schema({"number": int}, required=True))
    if body["number"] < 0:
        raise DojoError("Give a positive number.")
    return web.json_response(2 * body["number"])


async def post(path, body):
    app = server.new_app()
    app.router.add_post("/{secret}", double)
    async with TestClient(TestServer(app, host="127.0.0.1")) as client:
        reply = await client.post(path, data=body)
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        return reply.status, await reply.text()


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/abc", '{"number": 2}', 200, "4"),
        ("/abd", '{"number": 2}', 403, "address is wrong"),
        ("/é", '{"number": 2}', 403, "address is wrong"),
        ("/abc", '{"number": -2}', 400, "Give a positive number."),
        ("/abc", '{"number": "2"}', 400, "cannot be read"),
        ("/abc", b"\xff{", 400, "cannot be read"),
    ],
)
def test_a_request_is_answered_or_refused_in_words(path, body, status, words):
    got, text = asyncio.run(post(path, body))
    assert got == status and words in text


def test_a_port_in_use_is_named():
    with server.listen("127.0.0.1", 0) as first:
        port = server.port_of(first)
        assert server.base_url("127.0.0.1", first) == f"http://127.0.0.1:{port}"
        with pytest.raises(DojoError, match=f"Port {port} is in use"):
            server.listen("127.0.0.1", port)
