"""Keeps each shard connected, without regard to the others.

discord.py reconnects all its shards in one queue, so that one that keeps failing holds up the rest. It also
gives up a shard's session after one failed try, and with it the events that Discord has kept.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.backoff import ExponentialBackoff
from discord.ext import commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import Shard
from discord.state import AutoShardedConnectionState
from yarl import URL

log = logging.getLogger(__name__)

CONNECT_SECONDS = 60
LONGEST_WAIT = 60
RESUME_SECONDS = 60
"""A session that cannot be resumed for this long is given up, since its own address may be gone for good."""
RESUMABLE = 4000
"""A connection that is closed with this code keeps its session."""
_DROPPED = (ReconnectWebSocket, OSError, aiohttp.ClientError)


class _State(AutoShardedConnectionState[Any]):
    def parse_ready(self, data: Any) -> None:
        """A new session names all of its shard's servers. Any other has removed the bot meanwhile."""
        for guild in [guild for guild in self.guilds if guild.shard_id == data["shard"][0]]:
            self._remove_guild(guild)
        super().parse_ready(data)

    async def _delay_ready(self) -> None:
        """Any new session cancels this. That must not cancel the other shards' wait for their servers."""
        await asyncio.wait(self._ready_tasks.values())
        await super()._delay_ready()


class ShardedBot(commands.AutoShardedBot):
    _gateway: URL

    def _get_state(self, **options: Any) -> _State:
        return _State(
            dispatch=self.dispatch, handlers=self._handlers, hooks=self._hooks, http=self.http, **options
        )

    async def plan_shards(self) -> discord.SessionStartLimits:
        """Ask Discord how many shards to open. Call this before `connect`."""
        count, url, limits = await self.http.get_bot_gateway()
        self.shard_count = self._connection.shard_count = count
        self._connection.shard_ids = range(count)
        self._gateway = URL(url)
        return discord.SessionStartLimits(**limits)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Runs until it is cancelled. Raises `ConnectionClosed` if Discord closes a shard for good."""
        self._reconnect = reconnect
        self._identifying, self._first_session = asyncio.Lock(), True
        shards = [asyncio.create_task(self._keep_connected(each)) for each in self._connection.shard_ids]
        try:
            await asyncio.gather(*shards)
        finally:
            for shard in shards:
                shard.cancel()
            await asyncio.wait(shards)

    async def reconnect_shard(self, shard: int) -> None:
        """Close a shard's connection in such a way that its session is resumed."""
        await self._get_websocket(shard_id=shard).close(RESUMABLE)

    async def _keep_connected(self, shard: int) -> None:
        socket = None
        while True:
            socket = await self._open(shard, socket)
            with suppress(*_DROPPED):
                while True:
                    await socket.poll_event()
            self.dispatch("shard_disconnect", shard)

    async def _open(self, shard: int, old: DiscordWebSocket | None) -> DiscordWebSocket:
        """Tries, ever more slowly, until a connection has brought its first event."""
        backoff, expiry = ExponentialBackoff(), time.monotonic() + RESUME_SECONDS
        while True:
            old = old if old and old.session_id and time.monotonic() < expiry else None
            try:
                socket = await (self._resume(old) if old else self._identify(shard))
                # discord.py finds a server's connection here, and closes them all at the end.
                vars(self)["_AutoShardedClient__shards"][shard] = Shard(socket, self, lambda _: None)
                last_event = socket.sequence
                while socket.sequence == last_event:
                    await socket.poll_event()
                return socket
            except _DROPPED as error:
                if old and isinstance(error, ReconnectWebSocket) and not error.resume:
                    old = None  # Discord has ended the session.
                    continue
                wait = min(backoff.delay(), LONGEST_WAIT)
                log.warning(
                    "Discord's gateway cannot be reached (shard %d, %s). Trying again in %.0f s.",
                    *(shard, type(error).__name__, wait),
                )
                await asyncio.sleep(wait)

    async def _identify(self, shard: int) -> DiscordWebSocket:
        """Discord takes one new session in five seconds. After the first, discord.py waits that long."""
        async with self._identifying, asyncio.timeout(CONNECT_SECONDS):
            socket = await DiscordWebSocket.from_client(
                self, initial=self._first_session, gateway=self._gateway, shard_id=shard
            )
            self._first_session = False
            return socket

    async def _resume(self, old: DiscordWebSocket) -> DiscordWebSocket:
        async with asyncio.timeout(CONNECT_SECONDS):
            return await DiscordWebSocket.from_client(
                self,
                resume=True,
                gateway=old.gateway,
                shard_id=old.shard_id,
                session=old.session_id,
                sequence=old.sequence,
            )
