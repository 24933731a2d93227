"""The engine's side of the canvas, in memory."""

import asyncio
import secrets
from dataclasses import dataclass, field
from io import BytesIO

from bot.engine.sketches.page import DeadLink, Draft, Ending, How, NotNow, PageState
from msgspec.structs import replace
from PIL import Image

from bot.art.intake.canvas_ink import stacked
from bot.art.sketch import first_lines
from bot.canvas.server import CanvasServer, link
from bot.decks.noise import noise_cards

BACK_URL = "https://chat.example/channels/1/2"

_STATE = PageState(
    messages=("lighthouse",),
    noise=None,
    receiver_card="Both neighbours",
    receivers=("Ada", "Bo"),
    seconds_left=120.0,
    running=True,
    paused=False,
    has_first_sketch=False,
    back_url=BACK_URL,
)


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def blank_png(side=1024):
    return png(Image.new("RGBA", (side, side)))


@dataclass
class Turn:
    """One link. Its timer stands at whatever the test last set."""

    token: str
    state: PageState
    first_sketch: bytes | None = None
    draft: Draft | None = None
    sent: bytes | None = None
    received: bytes | None = None
    """What `send` returns, as it does in practice."""
    refusal: Exception | None = None
    """Raised by `save` and `send`."""
    alive: bool = True
    how: How = How.UNSENT
    saved: asyncio.Event = field(default_factory=asyncio.Event)

    def change(self, **fields):
        self.state = replace(self.state, **fields)


class MemoryPages:
    def __init__(self):
        self.turns = {}
        self.looks = 0

    def deal(self, noise=None, first_sketch=None, **fields):
        turn = Turn(secrets.token_urlsafe(24), _STATE, first_sketch)
        turn.change(noise=noise and noise_cards()[noise], has_first_sketch=bool(first_sketch), **fields)
        self.turns[turn.token] = turn
        return turn

    def _turn(self, token):
        turn = self.turns.get(token)
        if turn is None or not turn.alive:
            raise DeadLink
        return turn

    async def look(self, token):
        self.looks += 1
        return self._turn(token).state

    async def first_sketch(self, token):
        return self._turn(token).first_sketch

    async def first_lines(self, token):
        first = self._turn(token).first_sketch
        return first and first_lines(first)

    async def over_draft(self, token, picture):
        draft = self._turn(token).draft
        saved = draft and draft.picture
        return stacked(saved, picture) if saved and picture else saved or picture

    async def ending(self, token):
        if token not in self.turns:
            raise DeadLink
        if self.turns[token].alive:
            raise NotNow("Still being drawn.")
        return Ending(self.turns[token].how, BACK_URL)

    async def sent(self, token):
        return self.turns[token].sent

    async def strokes(self, token):
        draft = self._turn(token).draft
        return draft and draft.strokes

    async def save(self, token, draft):
        turn = self._turn(token)
        if turn.refusal:
            raise turn.refusal
        await asyncio.sleep(0)  # as a disk would, let other requests in
        turn.draft = draft
        turn.saved.set()

    async def send(self, token, picture):
        turn = self._turn(token)
        if turn.refusal:
            raise turn.refusal
        turn.sent, turn.alive, turn.how = picture, False, How.SENT
        return turn.received


class Site:
    """The real server on loopback, over `MemoryPages`. It comes back on the same port after a stop."""

    def __init__(self):
        self.pages = MemoryPages()
        self.health = {"gateway": True, "database": True}
        self.port = 0

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.stop()

    async def start(self):
        async def health():
            return self.health

        self._server = CanvasServer(self.pages, health)
        self.port = await self._server.start("127.0.0.1", self.port)

    async def stop(self):
        await self._server.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def link(self, turn):
        return link(self.url, turn.token)
