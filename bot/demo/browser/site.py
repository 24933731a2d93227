"""The browser demo's web server, and the canvas beside it. Both listen on loopback only."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import BackendError, SetupError

from bot.canvas.server import CanvasServer
from bot.demo.browser.base_room import BaseRoom
from bot.demo.browser.forms import Answers, BadInput, Form
from bot.demo.browser.screen import PANES, Screen
from bot.demo.output.render import static
from bot.demo.players import Upload
from bot.language import current

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
MAX_MEGABYTES = 20

_PAGES = {
    "/": ("live.html", "text/html"),
    **{f"/{name}": (name, "text/css") for name in ("chat.css", "live.css")},
    **{f"/{name}": (name, "text/javascript") for name in ("live.js", "pane.js", "zoom.js")},
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@asynccontextmanager
async def serve(room: BaseRoom) -> AsyncIterator[str]:
    """Yields the page's address."""
    bot = room.discord.bot
    async with AsyncExitStack() as stack:
        runner = web.AppRunner(_Site(room).app, access_log=None, shutdown_timeout=1, auto_decompress=False)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, HOST, 0).start()
        address = f"http://{HOST}:{runner.addresses[0][1]}/"
        bot.pages.way_back = lambda guild, channel: f"{address}#back"
        canvas = CanvasServer(bot.pages, bot.health)
        bot.public_url = f"http://{HOST}:{await canvas.start(HOST, 0)}"
        stack.push_async_callback(canvas.stop)
        yield address


class _Site:
    def __init__(self, room: BaseRoom) -> None:
        self._room = room
        self._screen = Screen(room)
        self.app = web.Application(middlewares=[_own_page_only], client_max_size=MAX_MEGABYTES * 2**20)
        self.app.add_routes(
            [
                *(web.get(path, _page) for path in _PAGES),
                web.get("/view", self._view),
                web.get("/files/{id:[0-9]{1,20}}", self._file),
                web.post("/sit", self._action(self._sit)),
                web.post("/notice", self._action(self._notice)),
                web.post("/say", self._action(self._say)),
                web.post("/press", self._action(self._press)),
                web.post("/submit", self._action(self._screen.submit)),
            ]
        )

    async def _view(self, request: web.Request) -> web.Response:
        version = self._screen.version
        view = None if request.query.get("seen") == version else self._screen.view()
        now, notice = self._room.discord.clock.now(), self._room.notice()
        return web.json_response(
            {"now": now, "version": version, "view": view, "notice": notice and notice._asdict()}
        )

    async def _file(self, request: web.Request) -> web.Response:
        file = self._screen.files.get(int(request.match_info["id"]))
        if file is None:
            raise web.HTTPNotFound
        return web.Response(body=file.data, content_type=file.media_type or "application/octet-stream")

    def _action(self, act: Callable[[Answers], Awaitable[Form | None]]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            try:
                answers = await _answers(request)
                async with self._room.lock:
                    form = await act(answers)
            except BadInput as error:
                return _refusal(str(error))
            except (SetupError, BackendError) as error:  # These messages are written for developers.
                log.warning("The offline Discord refused an action: %s", error)
                return _refusal("Discord would not take that. The game may have moved on: please try again.")
            return web.json_response({"form": form and form.html()})

        return handle

    async def _sit(self, answers: Answers) -> None:
        self._screen.sit(_text(answers, "seat"))

    async def _notice(self, answers: Answers) -> None:
        await self._room.press_notice(_text(answers, "action"))

    async def _say(self, answers: Answers) -> Form | None:
        file = answers.get("file")
        upload = file if isinstance(file, tuple) else None
        return await self._screen.say(_pane(answers), _text(answers, "text").strip(), upload)

    async def _press(self, answers: Answers) -> Form | None:
        message, control, choice = (_text(answers, name) for name in ("message", "control", "choice"))
        return await self._screen.press(_pane(answers), message, control, choice)


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses requests from other websites.

    They can point their own host name at this address, but cannot forge the Host and Origin headers.
    """
    port = request.transport.get_extra_info("sockname")[1] if request.transport else None
    own_host = request.host in (f"{HOST}:{port}", f"localhost:{port}")
    own_origin = request.headers.get("Origin") == f"http://{request.host}"
    if not own_host or (request.method == "POST" and not own_origin):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(sentence: str) -> web.Response:
    return web.json_response({"refusal": sentence}, status=HTTPStatus.BAD_REQUEST)


async def _page(request: web.Request) -> web.Response:
    name, media_type = _PAGES[request.path]
    text = static(name).replace('<html lang="en">', f'<html lang="{current().code}">')
    return web.Response(text=text, content_type=media_type)


async def _answers(request: web.Request) -> Answers:
    try:
        posted = await request.post()
    except web.HTTPRequestEntityTooLarge:
        raise BadInput(f"That is too large. The demo takes up to {MAX_MEGABYTES} MB.") from None
    except (ValueError, LookupError):
        raise BadInput("That did not arrive whole. Please try again.") from None
    answers: dict[str, str | Upload] = {}
    for name, value in posted.items():
        if isinstance(value, web.FileField):
            with value.file:
                answers[name] = (value.filename, value.file.read())
        elif isinstance(value, str):
            answers[name] = value
    return answers


def _text(answers: Answers, name: str) -> str:
    value = answers.get(name)
    return value if isinstance(value, str) else ""


def _pane(answers: Answers) -> str:
    if (pane := _text(answers, "pane")) not in PANES:
        raise BadInput("That is neither the channel nor the DMs.")
    return pane
