"""What our web servers share: a port, a secret, checked JSON, and refusals in plain text.

Make an app with `new_app`, take a port with `listen`, show its `base_url`, and then `serve`.
"""

import errno
import secrets
import socket
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from voluptuous import Invalid, Schema

from dice_dojo.errors import DojoError

MOST_REQUEST_BYTES = 2**20
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # An address may hold a secret.
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def new_secret() -> str:
    """Only letters and digits, so that a terminal takes all of it as part of a link."""
    return secrets.token_hex(16)


def is_same(given: str, secret: str) -> bool:
    """Compare in constant time."""
    return given.isascii() and secrets.compare_digest(given, secret)


def require_secret(request: web.Request, secret: str) -> None:
    """Refuse the request unless the `{secret}` part of its route is right."""
    if not is_same(request.match_info["secret"], secret):
        raise web.HTTPForbidden(text="This address is wrong. Copy all of it from the terminal.")


async def read_json(request: web.Request, schema: Schema) -> Any:
    """The request's body, once the schema has accepted it."""
    try:
        return schema(await request.json())
    except (ValueError, LookupError, RecursionError, ConnectionError, Invalid) as error:
        raise web.HTTPBadRequest(text=f"The request cannot be read: {error}.") from None


def html_response(page: str) -> web.Response:
    body = page.encode("utf-8", "replace")
    return web.Response(body=body, content_type="text/html", charset="utf-8")


@web.middleware
async def refuse_in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except DojoError as error:
        raise web.HTTPBadRequest(text=str(error)) from None


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


def new_app() -> web.Application:
    """A DojoError in one of its handlers becomes a reply with status 400 and the error's text."""
    app = web.Application(middlewares=[refuse_in_words], client_max_size=MOST_REQUEST_BYTES)
    app.on_response_prepare.append(add_headers)
    return app


def listen(host: str, port: int) -> socket.socket:
    """Take the port now, so that its address can be shown. Port 0 picks a free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise DojoError(
                f"Port {port} is in use. Stop the program that has it, or give another --port."
            ) from None
        if error.errno == errno.EACCES:
            raise DojoError(f"You may not use port {port}. Give a --port above 1023.") from None
        raise DojoError(f"{host} is not an address of this computer. Check --host.") from None


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def base_url(host: str, listener: socket.socket) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port_of(listener)}"


def serve(app: web.Application, listener: socket.socket) -> None:
    """Answer requests until Ctrl-C or SIGTERM, and then return."""
    web.run_app(app, sock=listener, print=None, access_log=None, shutdown_timeout=1, backlog=512)
