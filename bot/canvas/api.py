"""What the drawing page asks of the bot. Every request carries its link's token as a bearer token.

    GET  api/look          the Easel, as JSON
    GET  api/first-sketch  a picture, or 204
    GET  api/strokes       the saved strokes, or 204
    PUT  api/draft         the strokes, a line feed, then the PNG unless the sheet is empty
    POST api/send          the PNG; answers 204, or in practice the picture as it would be received

A write names the version of the strokes that the page last saw. If another tab has saved since, the answer
is 409, and the page merges that tab's work before it tries again.
"""

import asyncio
import hashlib
import re
import struct
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from time import monotonic
from weakref import WeakValueDictionary

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.art.intake import UnusableSketch
from bot.art.picture import extension
from bot.engine.easel import DeadLink, Draft, Easel, Easels, NotNow
from bot.engine.throttle import Throttle

MAX_BODY = 4 * 1024 * 1024
BODY_SECONDS = 30
SHEET = 1024
VERSION = "Draft-Version"
REMEMBERED_VERSIONS = 2000

_BEARER = re.compile(r"Bearer ([A-Za-z0-9._~=-]{1,120})")
_SHEET_PNG = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII", 13, b"IHDR", SHEET, SHEET)
_MEDIA_TYPES = {"png": "image/png", "webp": "image/webp", "jpg": "image/jpeg"}


class _Refused(Exception):
    """A request that is not taken. The text is for the player."""

    def __init__(self, status: HTTPStatus, text: str) -> None:
        super().__init__(text)
        self.status = status


class _Visit(msgspec.Struct, frozen=True):
    """A request whose link is alive."""

    request: web.Request
    token: str
    easel: Easel


class Api:
    def __init__(self, easels: Easels) -> None:
        self._easels = easels
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._versions: dict[str, str] = {}
        # Drafts queue here and not at the disk, so that however many there are, a move waits for one at most.
        self._saving = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        # Separate limits, so that neither polling nor saving can use up the last-second Send.
        # They go by token, since a classroom or a tunnel has only one address.
        reads = Throttle(monotonic, burst=40, seconds=1 / 5)
        saves = Throttle(monotonic, burst=20, seconds=1 / 3)
        sends = Throttle(monotonic, burst=6, seconds=2)
        return [
            web.get("/api/look", self._guarded(self._look, reads)),
            web.get("/api/first-sketch", self._guarded(self._first_sketch, reads)),
            web.get("/api/strokes", self._guarded(self._strokes, reads)),
            web.put("/api/draft", self._guarded(self._save, saves)),
            web.post("/api/send", self._guarded(self._send, sends)),
        ]

    def _guarded(self, answer: Callable[[_Visit], Awaitable[web.Response]], limit: Throttle) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            try:
                return await answer(await self._admit(request, limit))
            except DeadLink:
                return _refusal(HTTPStatus.GONE, "This link no longer works.")
            except NotNow as error:
                return _refusal(HTTPStatus.LOCKED, str(error))
            except UnusableSketch as error:
                return _refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
            except _Refused as error:
                return _refusal(error.status, str(error))

        return handle

    async def _admit(self, request: web.Request, limit: Throttle) -> _Visit:
        """A dead token costs one look: its body is not read, and it takes no room in a limit."""
        bearer = _BEARER.fullmatch(request.headers.get("Authorization", ""))
        if bearer is None:
            raise DeadLink
        token = bearer[1]
        easel = await self._easels.look(token)
        if not limit.allows(token):
            raise _Refused(HTTPStatus.TOO_MANY_REQUESTS, "That was too fast. Try again in a moment.")
        return _Visit(request, token, easel)

    async def _look(self, visit: _Visit) -> web.Response:
        return web.Response(body=msgspec.json.encode(visit.easel), content_type="application/json")

    async def _first_sketch(self, visit: _Visit) -> web.Response:
        return _picture(await self._easels.first_sketch(visit.token))

    async def _strokes(self, visit: _Visit) -> web.Response:
        strokes = await self._easels.strokes(visit.token)
        status = HTTPStatus.OK if strokes else HTTPStatus.NO_CONTENT
        return web.Response(status=status, body=strokes, headers={VERSION: _version(strokes)})

    async def _save(self, visit: _Visit) -> web.Response:
        strokes, _, picture = (await _body(visit.request)).partition(b"\n")
        draft = Draft(strokes, _sheet(picture) if picture else None)
        async with self._up_to_date(visit), self._saving:
            await self._easels.save(visit.token, draft)
            version = self._versions[visit.token] = _version(strokes)
        if len(self._versions) > REMEMBERED_VERSIONS:
            del self._versions[next(iter(self._versions))]
        return web.Response(status=HTTPStatus.NO_CONTENT, headers={VERSION: version})

    async def _send(self, visit: _Visit) -> web.Response:
        picture = _sheet(await _body(visit.request))
        async with self._up_to_date(visit):
            return _picture(await self._easels.send(visit.token, picture))

    @asynccontextmanager
    async def _up_to_date(self, visit: _Visit) -> AsyncIterator[None]:
        """Let a write through only if its page has seen everything that is saved."""
        async with self._locks.setdefault(visit.token, asyncio.Lock()):
            seen = visit.request.headers.get(VERSION, "")
            # A page that made the last save itself is known to be, without reading the store.
            made_it = seen == self._versions.pop(visit.token, None)
            if not made_it and seen != _version(await self._easels.strokes(visit.token)):
                raise _Refused(HTTPStatus.CONFLICT, "This sheet was drawn on in another tab.")
            yield


async def _body(request: web.Request) -> bytes:
    too_big = _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "This drawing is too big for the bot to keep.")
    if (request.content_length or 0) > MAX_BODY:
        raise too_big
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > MAX_BODY:
                    raise too_big
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise _Refused(HTTPStatus.REQUEST_TIMEOUT, "The drawing did not arrive whole.") from None
    return bytes(body)


def _sheet(picture: bytes) -> bytes:
    """Only the header is checked here, since drafts come every second. The intake decodes what is sent."""
    if not picture.startswith(_SHEET_PNG):
        raise _Refused(HTTPStatus.UNPROCESSABLE_ENTITY, f"A sheet is a PNG of {SHEET} by {SHEET} pixels.")
    return picture


def _version(strokes: bytes | None) -> str:
    """A digest, so that it needs no storing and outlives a restart."""
    return hashlib.blake2b(strokes, digest_size=12).hexdigest() if strokes else ""


def _picture(picture: bytes | None) -> web.Response:
    if picture is None:
        return web.Response(status=HTTPStatus.NO_CONTENT)
    return web.Response(body=picture, content_type=_MEDIA_TYPES[extension(picture)])


def _refusal(status: HTTPStatus, text: str) -> web.Response:
    return web.json_response({"refusal": text}, status=status)
