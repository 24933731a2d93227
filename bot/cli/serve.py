"""Runs the bot until it is told to stop."""

import asyncio
import logging
import os
import signal
import time
from contextlib import AsyncExitStack, suppress
from functools import partial

import discord

from bot.canvas.server import CanvasServer
from bot.canvas.tunnel import TunnelFailed, open_tunnel, require_cloudflared
from bot.canvas.tunnel_keeper import TunnelKeeper
from bot.cli import backoff, tuning
from bot.cli.address import CanvasAddress
from bot.cli.advice import HOW_TO_ADD, command
from bot.cli.connector import TimeoutConnector
from bot.cli.login import INTENT_ADVICE, application_info, explained, reads_messages
from bot.cli.model import fetch_in_background
from bot.client import VisLang, invite_link
from bot.computer.eyes import Eyes
from bot.config import Config, refused_by_discord
from bot.failure import Failure
from bot.store.database import Database, NotSaved

log = logging.getLogger(__name__)

ANSWER_SECONDS = 0.5
CLOSE_SECONDS = 1
HANDLER_TASKS = ("discord.py: on_", "CommandTree-invoker")
"""How discord.py names the tasks in which it runs listeners and commands."""
CLOSED_BECAUSE = {
    4011: "The bot has joined so many servers that Discord wants more shards. Start it again to get them.",
    4014: "The Message Content intent was just turned off. Start the bot again.",
}


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def serve(config: Config, *, tunnel: bool) -> int:
    os.environ.pop("DISCORD_TOKEN", None)  # Child processes must not inherit the token.
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(config.token))
    # Below this level the libraries log what they send, which includes cards and canvas links.
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
    tuning.before_threads_start()
    tuning.allow_many_connections()
    try:
        with asyncio.Runner(loop_factory=tuning.new_event_loop) as runner:
            runner.run(_until_stopped(config, tunnel=tunnel))
    except TunnelFailed as error:
        raise Failure(str(error)) from error
    return 0


async def _until_stopped(config: Config, *, tunnel: bool) -> None:
    running = asyncio.create_task(_run(config, tunnel=tunnel))
    with suppress(NotImplementedError):  # Windows has Ctrl+C only, which asyncio.run handles
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: running.cancelling() or running.cancel()
            )
    with suppress(asyncio.CancelledError):
        await running
    print("Stopped. Games go on at the next start.")


async def _run(config: Config, *, tunnel: bool) -> None:
    async with AsyncExitStack() as stack:
        db = await Database.open(config.database)
        stack.push_async_callback(db.close)
        stack.push_async_callback(_cancel, asyncio.create_task(db.watch()))
        # This comes first, because Discord disconnects a bot that asks for an intent that it lacks.
        application = await application_info(config.token)
        if tunnel:
            require_cloudflared()
        elif config.public_url and (warning := refused_by_discord(config.public_url)):
            print(warning)
        await _hold_back(backoff.wait_before_start(config.data_dir / "starts", time.time()))
        bot = VisLang(
            db,
            message_content=reads_messages(application),
            public_url=None if tunnel else config.public_url,
            eyes=Eyes(config.model_dir),
        )
        bot.http.connector = TimeoutConnector()
        tuning.sweep_rate_limits_rarely(bot.http)
        stack.push_async_callback(_close, bot)
        try:
            async with explained():
                await bot.login(config.token)
                sessions = await bot.plan_shards()
        except NotSaved as error:
            raise Failure(
                f"The database {config.database} cannot be written ({error}). Free some space."
            ) from error
        await _hold_back(backoff.wait_for_sessions(sessions, bot.shard_count or 1))
        if tunnel or bot.public_url:
            stack.push_async_callback((await _start_canvas(bot, config)).stop)
            address = await CanvasAddress.load(bot)
            await address.offer(bot.public_url)
            if tunnel:
                await _start_tunnel(stack, address, config)
        tuning.once_loaded()
        tuning.freeze_servers(bot)
        stack.push_async_callback(_cancel, asyncio.create_task(fetch_in_background(config)))
        announcing = asyncio.create_task(_announce(bot, application.id, tunnel=tunnel))
        stack.push_async_callback(_cancel, announcing)
        await _connect(bot)


async def _connect(bot: VisLang) -> None:
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good (code {error.code}). Run: {command('check')}"
        raise Failure(CLOSED_BECAUSE.get(error.code, closed)) from error


async def _hold_back(seconds: float) -> None:
    if seconds:
        print(
            f"The bot keeps restarting. Waiting {seconds:.0f} seconds, "
            "so that Discord does not reset its token."
        )
        await asyncio.sleep(seconds)


async def _announce(bot: VisLang, application: int, *, tunnel: bool) -> None:
    await bot.wait_until_ready()
    print(f"Connected as {bot.user}. {HOW_TO_ADD}")
    print(f"  {invite_link(application)}")
    if not bot.intents.message_content:
        print(INTENT_ADVICE)
    if bot.public_url:
        print(f"The canvas is at {bot.public_url}")
    elif tunnel:
        print("The canvas is off until its tunnel connects. Meanwhile sketches are uploaded.")
    else:
        print(f"The canvas is off, so sketches are uploaded. `{command('setup')}` turns it on.")


async def _start_canvas(bot: VisLang, config: Config) -> CanvasServer:
    canvas = CanvasServer(bot.pages, bot.health)
    try:
        await canvas.start(config.canvas_host, config.canvas_port)
    except OSError as error:
        raise Failure(
            f"The canvas cannot listen on {config.canvas_host}:{config.canvas_port} ({error.strerror}). "
            "Set CANVAS_PORT to a free port, and CANVAS_HOST to an address of this machine."
        ) from error
    return canvas


async def _start_tunnel(stack: AsyncExitStack, address: CanvasAddress, config: Config) -> None:
    """Fail if the tunnel gets no address. Do not wait for it to connect, since players can upload."""
    opener = partial(open_tunnel, config.canvas_host, config.canvas_port)
    first = await opener()
    stack.push_async_callback(first.close)
    stack.push_async_callback(_cancel, asyncio.create_task(TunnelKeeper(opener, address.offer).run(first)))


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


async def _close(bot: VisLang) -> None:
    """Stop the bot. Work that is interrupted here is in the store, and continues at the next start."""
    # A handler that outlived the session or the pools would take that for a bad upload, and drop it.
    if handlers := [task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLER_TASKS)]:
        await asyncio.wait(handlers, timeout=ANSWER_SECONDS)
        await asyncio.gather(*map(_cancel, handlers))
    await bot.stop_work()
    with suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await bot.close()
