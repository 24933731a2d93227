"""The web server in the bot's process: the drawing page, its socket and the health check."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from http import HTTPStatus
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.canvas.bundle import bundled
from bot.canvas.connections import Connection, keep_open
from bot.canvas.sockets import Sockets
from bot.canvas.translation import translated
from bot.engine.pages.pages import Pages
from bot.language import ENGLISH, Language, current, using
from bot.language.shipped import codes, language

_POLICY = (
    "default-src 'none'; script-src 'self' {scripts}; style-src 'self' {styles}; img-src 'self' data:; "
    "font-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY.format(scripts="", styles=""),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def link(public_url: str, token: str, page: str = "") -> str:
    """The address of one player's sheet. A browser sends its fragment to no server, so no log holds it.

    The page is in the language of the post that the link is on.
    """
    query = "" if current() is ENGLISH else f"?lang={current().code}"
    return f"{public_url.rstrip('/')}/{page}{query}#{token}"


class CanvasServer:
    def __init__(self, pages: Pages, health: Callable[[], Awaitable[Mapping[str, bool]]]) -> None:
        self._sockets = Sockets(pages)
        self._health = health
        self._running: tuple[asyncio.Server, web.AppRunner] | None = None
        self._connections: dict[Connection, None] = {}

    async def start(self, host: str, port: int) -> int:
        """Listen, and return the port; 0 picks a free one. Raises `OSError` if the address cannot be had."""
        app = web.Application(middlewares=[keep_open, _in_its_language])
        app.add_routes([*_pages(), web.get("/healthz", self._healthz)])
        app.add_routes(self._sockets.routes())
        app.on_response_prepare.append(_add_headers)
        # No route reads a body, and one that is compressed could unpack to any size.
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.5, auto_decompress=False, read_bufsize=32 * 1024
        )
        await runner.setup()
        http = runner.server
        assert http is not None
        try:
            listener = await asyncio.get_running_loop().create_server(
                lambda: Connection(http(), self._connections), host, port, backlog=128
            )
        except BaseException:
            await runner.cleanup()
            raise
        self._running = listener, runner
        return int(listener.sockets[0].getsockname()[1])

    async def stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            listener, runner = running
            listener.close()
            await self._sockets.close_all()
            await runner.cleanup()

    async def _healthz(self, request: web.Request) -> web.Response:
        parts = dict(await self._health())
        status = HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response(parts, status=status)


@web.middleware
async def _in_its_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The page's address names its language, and so does its socket's."""
    code = request.query.get("lang")
    with using(language(code) if code in codes() else current()):
        return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _pages() -> list[web.RouteDef]:
    """Each page is one response that is held in memory, so no request names a path on disk."""
    folder = files("bot.canvas").joinpath("static")
    static = {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
    pages = {"/": "index.html", "/screen": "screen.html", "/desk": "desk.html"}
    return [web.get(path, _serve_page(name, static)) for path, name in pages.items()]


def _serve_page(name: str, static: Mapping[str, bytes]) -> Handler:
    @cache
    def handler(spoken: Language) -> Handler:
        sources = translated(static, spoken)
        page, scripts, styles = bundled(sources[name], sources)
        return _serve(page, _POLICY.format(scripts=scripts, styles=styles))

    async def handle(request: web.Request) -> web.StreamResponse:
        return await handler(current())(request)

    return handle


def _serve(body: bytes, policy: str) -> Handler:
    digest = hashlib.blake2b(body, digest_size=12).hexdigest()
    # Checked on every load, so that an upgrade never leaves a browser with half of the old page.
    caching = {"ETag": f'W/"{digest}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    # Also with a 304, whose headers replace those that the browser has kept.
    caching["Content-Security-Policy"] = policy
    packed = gzip.compress(body)

    async def handle(request: web.Request) -> web.Response:
        if any(tag.value == digest for tag in request.if_none_match or ()):
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=caching)
        headers = {**caching, "Content-Type": "text/html; charset=utf-8"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=packed, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=body, headers=headers)

    return handle
