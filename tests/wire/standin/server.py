"""The HTTP server, and the way that each request takes through faults, limits and the schema."""

import json
import time
import traceback
from functools import partial

from aiohttp import web

from . import schema
from .driver import Driver
from .errors import ApiError, RateLimited
from .faults import Drop, Faults
from .limits import RateLimits
from .request import Request
from .rest import Rest
from .world import Settings, World

API = "/api/v10"


class StandIn(Driver):
    """Serves on a free port of 127.0.0.1 inside `async with`. Takes the fields of `Settings`."""

    def __init__(self, **settings):
        super().__init__(World(Settings(**settings)))
        self.settings = self.world.settings
        self.stats = self.world.stats
        self.violations = self.world.violations  # what no correct bot does, as sentences
        self.log = self.world.log  # the latest requests
        self.wait_for = self.world.wait_for  # wakes at every change; under load, prefer a channel's
        self.faults = Faults(self.world)
        self.limits = RateLimits(self.world)
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.05)

    @property
    def url(self):
        return self.world.url

    def unanswered(self):
        """The interactions past their deadline that no callback reached, until their tokens expire."""
        due = time.monotonic() - self.settings.deadline
        return [i for i in self._interactions.live.values() if i.ack_seconds is None and i.sent_at < due]

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.world.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc_info):
        self.gateway.drop()
        await self._runner.cleanup()

    def _application(self):
        app = web.Application()
        rest = Rest(self.world, self._messages)
        for routes, as_bot in ((rest.routes(), True), (self._interactions.routes(), False)):
            for method, template, handler in routes:
                answer = partial(self._api, template, handler, as_bot)
                app.router.add_route(method, API + template, partial(self._serve, handler.__name__, answer))
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get(r"/attachments/{file_id:\d+}", partial(self._serve, "cdn", self._cdn))
        app.router.add_route("*", "/{anything:.*}", partial(self._serve, "unknown", self._unknown))
        return app

    async def _serve(self, kind, answer, http):
        request = Request(
            http.method, http.path.removeprefix(API), dict(http.query), kind, {**http.match_info}
        )
        headers = {}  # a refusal carries the rate-limit headers too
        try:
            await request.read_body(http, self.settings.keep_uploads)
            self.log.append(request)
            response = await answer(request, http, headers)
            await self.faults.strike(request, "after")
        except ApiError as error:
            if error.breach:
                self.world.violation(f"{request}: {error.breach}")
            if not isinstance(error, RateLimited):
                self.stats.refusals[error.body["code"]] += 1
            response = _json(error.body, error.status)
            headers |= error.headers
        except (Drop, ConnectionError):  # the latter if the bot died in mid-upload
            request.faulted = True
            if http.transport:
                http.transport.abort()
            self.world.changed()
            return web.Response()
        except Exception:  # a 500 alone would be retried by the bot and go unseen
            self.world.violation(f"{request}: the stand-in failed: {traceback.format_exc()}")
            response = _json({"code": 0, "message": "The stand-in failed"}, 501)
        request.status = response.status
        response.headers.update(headers)
        self.world.changed()
        return response

    async def _api(self, template, handler, as_bot, request, http, headers):
        if as_bot:
            self.stats.requests[request.kind] += 1
            if http.headers.get("Authorization") != f"Bot {self.settings.token}":
                raise ApiError(status=401)
            headers |= self.limits.admit(request)
        await self.faults.strike(request, "before")
        if self.settings.openapi:
            schema.check(self.settings.openapi, template, request)
        result = handler(request)
        return web.Response(status=204) if result is None else _json(result)

    async def _cdn(self, request, http, headers):
        await self.faults.strike(request, "before")
        file = self.world.files.get(int(request.params["file_id"]))
        if file is None or file.data is None:
            raise ApiError(status=404)
        return web.Response(body=file.data, content_type=file.content_type or "application/octet-stream")

    async def _unknown(self, request, http, headers):
        raise ApiError(status=404, breach="unknown route")


def _json(body, status=200):
    # discord.py parses a body only under exactly this content type, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")
