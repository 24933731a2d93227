"""The gateway: sessions, and the events that they are sent."""

import asyncio
import contextlib
import json
import time
from collections import deque

from aiohttp import WSMsgType, web

from . import payloads
from .world import MESSAGE_CONTENT_FLAGS

DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    3,
    6,
    9,
    10,
    11,
)
REQUEST_MEMBERS = 8
MODERATION = 1 << 2
SENDS_A_MINUTE = 120
GUILDS, GUILD_MESSAGES, DM_MESSAGES, MESSAGE_CONTENT = 1 << 0, 1 << 9, 1 << 12, 1 << 15
MEMBERS_AND_PRESENCES = 1 << 1 | 1 << 8  # privileged, and never granted here
REPLAY_LENGTH = 2_000
SERVERS_A_SHARD = 2_500


class Connection:
    """A socket with a queue before it, so that events are sent in order and nobody awaits them."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.frames = asyncio.Queue()
        self.session = None
        self.heard = deque(maxlen=SENDS_A_MINUTE)  # when its latest messages came

    def send(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Session:
    def __init__(self, session_id, intents, connection, shard):
        self.id = session_id
        self.shard, self.shards = shard
        self.intents = intents
        self.connection = connection
        self.sequence = 0
        self.sent = deque(maxlen=REPLAY_LENGTH)

    def carries(self, guild_id):
        """DMs, which have no server, come by shard 0."""
        return (int(guild_id or 0) >> 22) % self.shards == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    def __init__(self, world):
        self._world = world
        self._sessions = {}
        self._connections = set()
        self.reachable = True  # while False, attempts to connect are cut off
        self.refused_shards = set()  # these are cut off when they identify or resume
        self.identified_at = []
        self.heartbeat_seconds = 41.25
        self.attempts = 0
        self.identifies = 0  # refused ones too, as on Discord
        self.readies = 0
        self.resumes = 0

    @property
    def online(self):
        return any(session.connection for session in self._sessions.values())

    def drop(self, shard=None):
        """Cut a shard's connection, or all. Sessions go on collecting events, and can be resumed."""
        for connection in self._of(shard):
            self._detach(connection)
            connection.transport.abort()

    def fall_silent(self, shard=None):
        """Leave the connection open and send no more events on it, as when a router forgets it."""
        for connection in self._of(shard):
            self._detach(connection)

    def invalidate(self, shard=None):
        """End the session: the bot has to identify again, and misses what happens until then."""
        self._sessions = {
            key: each for key, each in self._sessions.items() if shard not in (None, each.shard)
        }
        for connection in self._of(shard):
            connection.send(INVALID_SESSION, False)

    def _of(self, shard):
        return [c for c in self._connections if shard is None or (c.session and c.session.shard == shard)]

    def dispatch(self, event, data, intent=0):
        guild_id = data["id"] if event == "GUILD_CREATE" else data.get("guild_id")
        for session in self._sessions.values():
            if session.intents & intent == intent and session.carries(guild_id):
                session.dispatch(event, data)

    def dispatch_message(self, event, message):
        guild = message.channel.guild
        for session in self._sessions.values():
            if session.intents & message_intent(message) and session.carries(guild and guild.id):
                readable = bool(session.intents & MESSAGE_CONTENT)
                session.dispatch(event, payloads.message_event(self._world, message, content_intent=readable))

    async def serve(self, http):
        self.attempts += 1
        self._world.changed()
        if not self.reachable:
            http.transport.abort()
            return web.Response()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(http)
        connection = Connection(socket, http.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, json.loads(frame.data))
                self._world.changed()
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and connection.session:
                self._sessions.pop(connection.session.id, None)
        finally:
            writer.cancel()
            self._connections.remove(connection)
            self._detach(connection)
            self._world.changed()
        return socket

    def _detach(self, connection):
        if connection.session and connection.session.connection is connection:
            connection.session.connection = None

    async def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        self.identifies += op == IDENTIFY
        if len(connection.heard) == SENDS_A_MINUTE and time.monotonic() - connection.heard[0] < 60:
            self._world.violation(f"gateway: more than {SENDS_A_MINUTE} messages in a minute")
        connection.heard.append(time.monotonic())
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._world.settings.token:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY and data["intents"] & self._withheld_intents():
            await connection.socket.close(code=4014)
        elif op in (IDENTIFY, RESUME) and self._shard_in(data) in self.refused_shards:
            await asyncio.sleep(0.1)
            connection.transport.abort()
        elif op == IDENTIFY and len(self._world.guilds) > SERVERS_A_SHARD * data.get("shard", (0, 1))[1]:
            await connection.socket.close(code=4011)
        elif op == IDENTIFY:
            self._identify(connection, data["intents"], data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"])
        elif op == REQUEST_MEMBERS:
            self._send_members(connection, data)
        elif op != PRESENCE:
            self._world.violation(f"gateway: unknown opcode {op}")

    def _shard_in(self, greeting):
        session = self._sessions.get(greeting.get("session_id"))
        return session.shard if session else greeting.get("shard", (0, 1))[0]

    def _send_members(self, connection, asked):
        """Without the Members intent, a bot has to name the members that it wants."""
        world = self._world
        world.stats.member_queries += 1
        if not 0 < len(asked.get("user_ids", ())) <= 100:
            world.violation("gateway: Request Guild Members must name from 1 to 100 users")
        elif connection.session and not connection.session.carries(asked["guild_id"]):
            world.violation("gateway: Request Guild Members went to another server's shard")
        elif connection.session and world.settings.answers_member_queries:
            guild, ids = world.guilds[int(asked["guild_id"])], [int(each) for each in asked["user_ids"]]
            found = {each: user for each in ids if (user := world.users.get(each)) and user not in guild.gone}
            chunk = {
                "guild_id": str(guild.id),
                "members": [payloads.member_of(guild, user) for user in found.values()],
                "not_found": [str(each) for each in ids if each not in found],
                "chunk_index": 0,
                "chunk_count": 1,
                "nonce": asked.get("nonce"),
            }
            connection.session.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    def _withheld_intents(self):
        granted = self._world.settings.application_flags & MESSAGE_CONTENT_FLAGS
        return MEMBERS_AND_PRESENCES | (0 if granted else MESSAGE_CONTENT)

    def _identify(self, connection, intents, shard):
        world = self._world
        # A bot that identifies has given up on that shard's earlier sessions.
        self._sessions = {
            key: session
            for key, session in self._sessions.items()
            if session.connection or session.shard != shard[0]
        }
        session = connection.session = Session(str(world.new_id()), intents, connection, shard)
        guilds = [guild for guild in world.guilds.values() if session.carries(guild.id)]
        self.identified_at.append(time.monotonic())
        self._sessions[session.id] = session
        self.readies += 1
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "shard": shard,
            "session_id": session.id,
            "resume_gateway_url": f"{world.url.replace('http', 'ws', 1)}/gateway",
            "application": {"id": str(world.bot.id), "flags": world.settings.application_flags},
        }
        session.dispatch("READY", ready)
        if intents & GUILDS:
            for guild in guilds:
                session.dispatch("GUILD_CREATE", payloads.guild(world, guild) | {"unavailable": False})

    def _resume(self, connection, session_id, sequence):
        session = self._sessions.get(session_id)
        if session is None or not 0 <= (missed := session.sequence - (sequence or 0)) <= len(session.sent):
            connection.send(INVALID_SESSION, False)
            return
        connection.session, session.connection = session, connection
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.frames.put_nowait(frame)
        self.resumes += 1
        session.dispatch("RESUMED", {})


def message_intent(message):
    return GUILD_MESSAGES if message.channel.guild else DM_MESSAGES
