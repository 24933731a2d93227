"""`vislang check` tests each part of the set-up, and says how to fix what is wrong."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import AsyncExitStack
from typing import cast

import aiohttp

from bot.canvas.server import CanvasServer
from bot.canvas.tunnel import find_cloudflared
from bot.cli.advice import NO_TOKEN, command, untrusted_certificate
from bot.cli.login import INTENT_ADVICE, application_info, reads_messages
from bot.cli.model import is_damaged, is_wanted
from bot.client import NETWORK_ERRORS, invite_link
from bot.computer import download, packages, readiness
from bot.config import Config, refused_by_discord
from bot.engine.pages.pages import Pages
from bot.engine.pages.protocol import Closed
from bot.failure import Failure
from bot.store.database import Database, DatabaseInUse, UnusableDatabase


def check(config: Config, *, tunnel: bool) -> int:
    async def all_of_them() -> list[bool]:
        load_problem = await readiness.examine(config.model_dir)
        return [
            await _report("Token", _token(config)),
            await _report("Database", _database(config)),
            await _report("Canvas", _tunnel(config) if tunnel else _canvas(config)),
            await _report(
                "Computers",
                _computers(config, load_problem),
                "ok" if readiness.is_ready(config.model_dir) else "note",
            ),
        ]

    passed = all(asyncio.run(all_of_them()))
    if config.public_url and not tunnel and (warning := refused_by_discord(config.public_url)):
        print(f"note  Canvas: {warning}")
    return 0 if passed else 1


async def _report(subject: str, finding: Awaitable[str], verdict: str = "ok") -> bool:
    try:
        print(f"{verdict:6}{subject}: {await finding}")
    except (Failure, UnusableDatabase) as error:
        print(f"FAIL  {subject}: {error}")
        return False
    return True


async def _token(config: Config) -> str:
    if not config.token:
        raise Failure(NO_TOKEN)
    application = await application_info(config.token)
    intent = (
        "ok    Intent: Players can type guesses."
        if reads_messages(application)
        else f"note  Intent: {INTENT_ADVICE}"
    )
    return f"It belongs to {application.name}. Invite link: {invite_link(application.id)}\n{intent}"


async def _database(config: Config) -> str:
    try:
        await (await Database.open(config.database)).close()
    except DatabaseInUse:
        return f"{config.database} is in use by a running bot."
    return f"{config.database} can be written."


async def _computers(config: Config, load_problem: str | None) -> str:
    if load_problem:
        raise Failure(load_problem)
    folder, fetch = config.model_dir, f"`{command('model')}`"
    if readiness.is_ready(folder):
        return f"Their model is in {folder}."
    if config.computers and not (readiness.installed() or packages.can_install()):
        raise Failure(packages.HOW_TO_INSTALL)
    if readiness.is_built(folder):
        state = f"Their model is in {folder}, but its packages are not installed."
    elif is_damaged(folder):
        state = f"Their model in {folder} is damaged or out of date."
    elif done := download.downloaded(folder):
        state = f"Their model's download has reached {done // download.MB} of {download.DOWNLOAD_MB} MB."
    else:
        state = f"They are off until their model is downloaded ({download.DOWNLOAD_MB} MB)."
    if is_wanted(config):
        return f"{state} A running bot sees to that in the background, and {fetch} does it now."
    return f"{state} {fetch} fetches what is missing."


async def _tunnel(config: Config) -> str:
    if not find_cloudflared():
        raise Failure(
            f"cloudflared is not installed. Install it (`{command('setup')}` helps), "
            "or set PUBLIC_URL instead of using TUNNEL or --tunnel."
        )
    unused = " PUBLIC_URL is not used while the tunnel is on." if config.public_url else ""
    return f"cloudflared is installed.{unused}"


async def _canvas(config: Config) -> str:
    if config.public_url is None:
        return f"It is off, so sketches are uploaded. `{command('setup')}` turns it on."

    async def health() -> Mapping[str, bool]:
        return {"gateway": True, "database": True}

    listening = f"{config.canvas_host}:{config.canvas_port}"
    fix = f"Make that address lead to {listening}, or correct PUBLIC_URL, CANVAS_HOST and CANVAS_PORT."
    async with AsyncExitStack() as stack:
        # No link is opened, so the server needs no games behind it.
        canvas = CanvasServer(cast(Pages, None), health)
        try:
            await canvas.start(config.canvas_host, config.canvas_port)
            stack.push_async_callback(canvas.stop)
        except OSError:  # A running bot has the port, and answers in its place.
            fix = f"{listening} is also taken, or no address of this machine. {fix}"
        session = await stack.enter_async_context(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)))
        try:
            async with session.get(f"{config.public_url}/healthz") as response:
                answer = await response.json()
        except aiohttp.ClientConnectorCertificateError as error:
            advice = untrusted_certificate(f"{config.public_url}'s")
            raise Failure(f"{advice} The certificate itself may also be wrong or out of date.") from error
        except (*NETWORK_ERRORS, ValueError) as error:
            raise Failure(
                f"No canvas answers at {config.public_url} ({type(error).__name__}). {fix}"
            ) from error
        if not isinstance(answer, dict) or "gateway" not in answer:
            raise Failure(f"Something other than the canvas answers at {config.public_url}. {fix}")
        await _socket(session, config.public_url)
    return f"It answers at {config.public_url}, and WebSockets get through."


async def _socket(session: aiohttp.ClientSession, public_url: str) -> None:
    """A message has to go there and an answer come back, so this sends one that the canvas turns down."""
    try:
        async with session.ws_connect(f"{public_url}/socket") as socket:
            await socket.send_str("{}")
            await socket.receive(timeout=10)
            if socket.close_code == Closed.BAD_MESSAGE:
                return
    except NETWORK_ERRORS:
        pass
    raise Failure(
        f"The proxy at {public_url} does not pass WebSockets, so the canvas cannot connect. For nginx, add "
        "`proxy_http_version 1.1;`, `proxy_set_header Upgrade $http_upgrade;` and "
        '`proxy_set_header Connection "upgrade";` to its location block, and reload it.'
    )
