"""A page's WebSocket, and the pictures beside it. `bot/engine/pages/protocol.py` says what they carry."""

import asyncio
import logging
from collections import defaultdict
from contextlib import aclosing, nullcontext, suppress
from http import HTTPStatus
from time import monotonic

from aiohttp import WSCloseCode, WSMsgType, hdrs, web
from msgspec import DecodeError, json

from bot.art.picture import extension
from bot.canvas.connections import renew
from bot.engine.pages.links import BadLink
from bot.engine.pages.page import Page
from bot.engine.pages.pages import Pages
from bot.engine.pages.protocol import MAX_MESSAGE, Closed, Done, FromPage, Hello, Request
from bot.engine.runtime.throttle import Throttle

log = logging.getLogger(__name__)

PICTURE_KINDS = ("drawn", "received", "tile", "marks", "animation", "first", "lines")
HELLO_SECONDS = 10
PAGES_A_LINK = 4
SCREENS_A_LINK = 20
"""A big screen's link is passed round. The projector comes first, so here the newest is turned away."""
MOST_UNSENT = 2000
"""A page that lets so many messages pile up is not reading them."""
BYTES_A_REQUEST = 4000
"""For the limit on a link's requests, a longer one counts as several."""

_FROM_PAGE: json.Decoder[FromPage] = json.Decoder(FromPage)
_MEDIA_TYPES = {"png": "image/png", "webp": "image/webp", "jpg": "image/jpeg", "gif": "image/gif"}


class _Close(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


class Sockets:
    """Limits go by link, since a classroom or a tunnel has only one address."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._open: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)
        """Each link's sockets, oldest first."""
        self._hellos = Throttle(monotonic, burst=20, seconds=1)
        self._requests = Throttle(monotonic, burst=300, seconds=1 / 20)
        self._pictures = Throttle(monotonic, burst=60, seconds=1 / 10)
        self._tracings = Throttle(monotonic, burst=6, seconds=2)
        # An animation takes up to a second of the worker that draws posts, so all links share a limit too.
        self._animations = Throttle(monotonic, burst=3, seconds=10)
        self._all_animations = Throttle(monotonic, burst=8, seconds=3)
        self._animating = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/socket", self._socket),
            web.get(
                "/picture/{kind:" + "|".join(PICTURE_KINDS) + "}/{round:[0-9]{1,15}}",
                self._picture,
            ),
        ]

    async def close_all(self) -> None:
        sockets = [socket for sockets in self._open.values() for socket in sockets]
        await asyncio.gather(*(_close(socket, WSCloseCode.GOING_AWAY) for socket in sockets))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        # A compressed message could unpack to any size, and compressing takes memory for each socket.
        socket = web.WebSocketResponse(timeout=0.5, compress=False, max_msg_size=MAX_MESSAGE)
        await socket.prepare(request)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello, _ = await _receive(socket)
            if not isinstance(hello, Hello):
                raise _Close(Closed.BAD_MESSAGE)
            await self._serve(request, socket, self._pages.open(hello.token), hello.token)
        except BadLink:
            await socket.close(code=Closed.BAD_LINK)
        except TimeoutError:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except _Close as close:
            await socket.close(code=close.code)
        if error := socket.exception():  # It points back at the socket, which would keep both in memory.
            error.__traceback__ = error.__context__ = None
        return socket

    async def _serve(
        self, request: web.Request, socket: web.WebSocketResponse, page: Page, token: str
    ) -> None:
        shared = self._pages.links.read(token)[0].is_screen
        if shared and len(self._open.get(token, ())) >= SCREENS_A_LINK:
            raise _Close(Closed.TOO_MANY_PAGES)
        if not self._hellos.allows(token):
            raise _Close(WSCloseCode.TRY_AGAIN_LATER)
        sockets = self._open[token]
        sockets.append(socket)
        telling = asyncio.create_task(_tell(socket, page))
        try:
            if not shared and len(sockets) > PAGES_A_LINK:
                await _close(sockets[-PAGES_A_LINK - 1], Closed.TOO_MANY_PAGES)
            # What a page sent just before it closed is still carried out.
            while not (await page.answer(await self._next_request(request, socket, token))).again:
                if page.unsent > MOST_UNSENT:
                    raise _Close(WSCloseCode.POLICY_VIOLATION)
            await telling
        finally:
            telling.cancel()
            sockets.remove(socket)
            if not sockets:
                del self._open[token]

    async def _next_request(self, request: web.Request, socket: web.WebSocketResponse, token: str) -> Request:
        """A flood is slowed down rather than refused, so that a page which comes back loses nothing."""
        asked, size = await _receive(socket)
        if isinstance(asked, Hello):
            raise _Close(Closed.BAD_MESSAGE)
        renew(request, busy=True)
        for _ in range(1 + size // BYTES_A_REQUEST):
            while not self._requests.allows(token):  # noqa: ASYNC110 (a throttle has no event to wait for)
                await asyncio.sleep(0.05)
        return asked

    async def _picture(self, request: web.Request) -> web.StreamResponse:
        token, kind = (
            request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer "),
            request.match_info["kind"],
        )
        try:
            name, _ = self._pages.links.read(token)  # first, so that a forged token takes no room in a limit
        except BadLink:
            raise web.HTTPUnauthorized from None
        animated = kind == "animation"
        limit = self._animations if animated else self._tracings if kind == "lines" else self._pictures
        if name.is_screen and animated:  # it has none, and must not use up the players' share
            return web.Response(status=HTTPStatus.NO_CONTENT)
        # Each open big screen brings an allowance of its own.
        shares = max(1, len(self._open.get(token, ()))) if name.is_screen else 1
        allowed = any(limit.allows(token, share) for share in range(shares))
        if not allowed or (animated and not self._all_animations.allows()):
            raise web.HTTPTooManyRequests
        async with self._animating if animated else nullcontext():
            picture = await self._pages.picture(token, kind, int(request.match_info["round"]))
        if picture is None:
            return web.Response(status=HTTPStatus.NO_CONTENT)
        # An idle connection keeps its last response, and a plain one would hold on to the picture.
        response = web.StreamResponse()
        response.content_type = "application/json" if kind == "marks" else _MEDIA_TYPES[extension(picture)]
        response.content_length = len(picture)
        renew(request, busy=False)
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write_eof(picture)
        return response


async def _close(socket: web.WebSocketResponse, code: int) -> None:
    """It does not wait for a page that has stopped reading."""
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            await socket.close(code=code)


async def _receive(socket: web.WebSocketResponse) -> tuple[FromPage, int]:
    """The next message, and its length."""
    message = await socket.receive()
    if message.type is not WSMsgType.TEXT:
        raise _Close(Closed.BAD_MESSAGE if message.type is WSMsgType.BINARY else WSCloseCode.OK)
    try:
        return _FROM_PAGE.decode(message.data), len(message.data)
    except (DecodeError, UnicodeError, RecursionError):
        raise _Close(Closed.BAD_MESSAGE) from None


async def _tell(socket: web.WebSocketResponse, page: Page) -> None:
    try:
        async with aclosing(page.messages()) as messages:
            async for message in messages:
                await socket.send_frame(json.encode(message), WSMsgType.TEXT)
                if isinstance(message, Done) and message.again:
                    break
    except ConnectionError:
        return
    except Exception:
        log.exception("Unexpected failure in telling a page")
    await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
