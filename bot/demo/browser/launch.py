"""`vislang demo --browser`: the real bot, played in a local web page against computers or a script."""

import asyncio
import secrets
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from bot.computer.eyes import Eyes
from bot.config import BadConfig, overrides, parse_config, read_settings
from bot.demo.browser.base_room import BaseRoom
from bot.demo.browser.daily_room import DailyRoom
from bot.demo.browser.model import BackgroundEyes, Model
from bot.demo.browser.room import COMPUTERS_BY_DEFAULT, Room
from bot.demo.browser.site import HOST, serve
from bot.demo.offline import offline_discord
from bot.demo.script import USUAL_SEED, USUAL_SIZE
from bot.rules.model.settings import GameMode


def play_in_browser(*, players: int | None, seed: int | None, mode: GameMode) -> None:
    with (
        TemporaryDirectory(prefix="vislang-demo-") as scratch,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        asyncio.run(_play(Path(scratch), players, seed, mode))
    print("\nThe demo is closed, and none of its games is kept.")


@asynccontextmanager
async def open_room(
    scratch: Path,
    *,
    players: int | None = None,
    seed: int | None = None,
    mode: GameMode = GameMode.TABLETOP,
    model: Model | None = None,
) -> AsyncIterator[tuple[Room, str]]:
    """Yields the room and the address of its page.

    The lobby is open, and the clock waits for `Room.run`. Without a seed, the scripted game is the same every
    time, and a game with computers is random.
    """
    eyes = BackgroundEyes(model.eyes) if model else None
    scripted_seed = USUAL_SEED if seed is None else seed
    async with AsyncExitStack() as stack:
        discord = await stack.enter_async_context(
            offline_discord(
                scratch,
                seed=scripted_seed,
                public_url=f"http://{HOST}",  # Any address turns the canvas on. `serve` sets the real one.
                eyes=(lambda: cast(Eyes, eyes)) if eyes else None,
            )
        )
        if model and eyes:
            eyes.discord = discord
            stack.push_async_callback(model.stop)
        room = Room(
            discord,
            players or USUAL_SIZE,
            scripted_seed,
            model=model,
            computers=players - 1 if players else COMPUTERS_BY_DEFAULT,
            shuffle=secrets.randbits(62) if seed is None else seed,
        )
        await room.open_lobby(mode)
        yield room, await stack.enter_async_context(serve(room))


@asynccontextmanager
async def open_daily_room(scratch: Path, *, players: int, seed: int) -> AsyncIterator[tuple[DailyRoom, str]]:
    """Yields the room and the address of its page. The first members have visited."""
    async with offline_discord(scratch, seed=seed, public_url=f"http://{HOST}") as discord:
        room = DailyRoom(discord, players, seed)
        async with serve(room) as address:
            await room.open_daily()
            yield room, address


def _model_folder() -> Path:
    """Returns the bot's own model folder, so that one download serves both.

    The other settings are not parsed, so a mistake in one of them cannot stop the demo.
    """
    try:
        saved = read_settings()
    except BadConfig as error:
        print(f"{error} The demo goes on without that file.")
        saved = {}
    settings = saved | overrides()
    return parse_config({name: settings.get(name, "") for name in ("DATA_DIR", "MODEL_DIR")}).model_dir


async def _play(scratch: Path, players: int | None, seed: int | None, mode: GameMode) -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which also cancels this task.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    if mode is GameMode.VISIT:
        assert players is not None
        seed = USUAL_SEED if seed is None else seed
        async with open_daily_room(scratch, players=players, seed=seed) as (daily, address):
            await _host(daily, address, "scripted")
        return
    folder = _model_folder()
    model = Model(folder, Eyes(folder))
    await model.examine()
    async with open_room(scratch, players=players, seed=seed, mode=mode, model=model) as (room, address):
        others = "scripted until the page fetches computer players" if room.scripted else "computers"
        await _host(room, address, others)


async def _host(room: BaseRoom, address: str, others: str) -> None:
    print(f"VisLang is ready to play at {address}")
    print(f"It is the real bot on an offline Discord, and the others are {others}. Ctrl+C ends it.")
    # This needs its own thread, because some browsers block the call until they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    await room.run()
