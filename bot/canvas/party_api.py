"""What a party's page asks of the bot, with the party's link as its bearer token.

    GET  api/party?seen=DIGEST        the PartyState and its scene's digest, without a scene that was seen
    GET  api/party/drawn/ROUND        a sketch, or 204 if the player may not see it
    GET  api/party/received/ROUND     the same through its noise
    POST api/party                    a Move, as JSON; answers {"solved": ...}, or 423 with the reason

A link whose seat is gone gets 410. Drawing goes by the routes of api.py, with the token that the scene gives.
No request is held open, since a quick tunnel allows only 200 at once.
"""

from http import HTTPStatus
from time import monotonic

import msgspec
from aiohttp import web

from bot.canvas.admission import picture_response, spend, token_of
from bot.canvas.bodies import Bodies
from bot.canvas.refused import Refused
from bot.canvas.versions import version_of
from bot.engine.runtime.throttle import Throttle
from bot.engine.sketches.page import Pages
from bot.engine.sketches.party_protocol import Move
from bot.language import deferred

MAX_MOVE = 4096
"""Bytes. The longest guess fits with every character escaped."""

_MOVES: msgspec.json.Decoder[Move] = msgspec.json.Decoder(Move)


class PartyApi:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._bodies = Bodies()
        self._looks = Throttle(monotonic, burst=40, seconds=1 / 5)
        self._pictures = Throttle(monotonic, burst=60, seconds=1 / 4)
        self._moves = Throttle(monotonic, burst=20, seconds=1 / 2)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/party", self._look),
            web.get("/api/party/{kind:drawn|received}/{round:[0-9]{1,9}}", self._picture),
            web.post("/api/party", self._play),
        ]

    def _admit(self, request: web.Request, limit: Throttle) -> str:
        """A forged token takes no room in a limit."""
        token = token_of(request)
        self._pages.check_party(token)
        spend(limit, token)
        return token

    async def _look(self, request: web.Request) -> web.Response:
        state = await self._pages.party(self._admit(request, self._looks))
        scene = msgspec.json.encode(state.scene)
        digest = version_of(scene)
        news = None if request.query.get("seen") == digest else msgspec.Raw(scene)
        body = msgspec.json.encode(msgspec.structs.asdict(state) | {"scene": news, "digest": digest})
        return web.Response(body=body, content_type="application/json")

    async def _picture(self, request: web.Request) -> web.Response:
        token, asked = self._admit(request, self._pictures), request.match_info
        noisy = asked["kind"] == "received"
        return picture_response(await self._pages.party_picture(token, int(asked["round"]), noisy=noisy))

    async def _play(self, request: web.Request) -> web.Response:
        token = self._admit(request, self._moves)
        unreadable = deferred("The bot could not read that. Reload the page and try again.")
        if not 0 < (request.content_length or 0) <= MAX_MOVE:
            raise Refused(HTTPStatus.UNPROCESSABLE_ENTITY, unreadable)
        async with self._bodies.read(request, token) as body:
            try:
                move = _MOVES.decode(body)
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                raise Refused(HTTPStatus.UNPROCESSABLE_ENTITY, unreadable) from None
        return web.json_response({"solved": await self._pages.play(token, move)})
