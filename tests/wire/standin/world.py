"""What the stand-in knows: its settings, users, servers, channels and messages."""

import os
import time
import weakref
from collections import Counter, deque
from dataclasses import dataclass, field, replace
from itertools import takewhile

from discord import Permissions

from .watch import PATIENCE, Watched

DISCORD_EPOCH_MS = 1_420_070_400_000
MESSAGE_CONTENT_FLAGS = 1 << 18 | 1 << 19
EPHEMERAL = 1 << 6
LOADING = 1 << 7
LOG_LENGTH = 2_000

EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
    use_application_commands=True,
)


@dataclass
class Settings:
    """Each can be changed while the stand-in runs."""

    token: str = "stand-in.token"
    application_flags: int = 1 << 19  # Message Content is granted; 0 withholds it
    application: dict = field(default_factory=dict)  # other fields of the application object
    shards: int = 1  # how many Discord recommends
    sessions_left: int = 1_000  # of the day's thousand
    rate_limits: bool = True
    answers_member_queries: bool = True  # Request Guild Members, on the gateway
    keep_uploads: bool = False  # whether the bytes of the bot's own files are kept
    deadline: float = 3.0
    nonce_seconds: float = 180.0
    token_seconds: float = 900.0
    harmful_hosts: tuple = ()  # a message that links to one is blocked
    history: int = 1_000  # messages kept in each channel
    openapi: str | None = field(default_factory=lambda: os.environ.get("DISCORD_OPENAPI"))


@dataclass
class Stats:
    requests: Counter = field(default_factory=Counter)  # those under the global limit, by kind
    rate_limited: Counter = field(default_factory=Counter)  # 429s by "global", kind or "injected"
    refusals: Counter = field(default_factory=Counter)  # other errors, by JSON code
    member_queries: int = 0
    interactions: int = 0
    late: int = 0  # first acknowledgements that came past the deadline
    ack_seconds: deque = field(default_factory=lambda: deque(maxlen=200_000))  # late ones too


@dataclass(frozen=True)
class Upload:
    """A file that a user sends."""

    filename: str
    data: bytes = field(repr=False)


@dataclass(eq=False)
class Attachment:
    id: int
    filename: str
    size: int
    url: str
    data: bytes | None = field(repr=False)
    content_type: str | None = None
    description: str | None = None


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True
    dm: "Channel" = field(default=None, repr=False)


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    channels: list = field(default_factory=list, repr=False)
    roles: list = field(default_factory=list, repr=False)  # ids of roles that grant nothing
    nicknames: dict = field(default_factory=dict)  # by user
    gone: set = field(default_factory=set)  # the users who have left it or are banned
    timeouts: dict = field(default_factory=dict)  # by user, when it ends
    shows_audit_log: bool = False  # whether the bot has View Audit Log, without which it hears of no ban


def walk(components):
    """Every component in a tree of rows, labels and containers."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("component", "accessory") if key in component)


@dataclass(eq=False)
class Message:
    """A message as it stands now: edits change it in place."""

    id: int
    channel: "Channel" = field(repr=False)
    author: User
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list, repr=False)
    attachments: list = field(default_factory=list)
    reactions: list = field(default_factory=list)
    allowed_mentions: dict | None = field(default=None, repr=False)
    flags: int = 0
    nonce: str | None = None
    reply_to: int | None = None
    edits: int = 0
    edited_at: float | None = None
    deleted: bool = False
    current: "Message | None" = field(default=None, repr=False)  # of a snapshot: what it was taken of
    posted_at: float = field(default_factory=time.monotonic, repr=False)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """All the words in the content and the embeds."""
        parts = [self.content, *(text for embed in self.embeds for text in embed_texts(embed))]
        return "\n".join(filter(None, parts))

    def control(self, name):
        """The enabled button or select with this label, placeholder or custom id, or None."""
        for component in walk(self.components):
            names = (component.get("custom_id"), component.get("label"), component.get("placeholder"))
            if name in names and not component.get("disabled"):
                return component
        return None

    def snapshot(self):
        """The message as a client that misses later edits shows it, for pressing a stale button."""
        return replace(self, current=self.current or self)


def embed_texts(embed):
    yield embed.get("title", "")
    yield embed.get("description", "")
    yield embed.get("author", {}).get("name", "")
    for item in embed.get("fields", ()):
        yield item["name"]
        yield item["value"]
    yield embed.get("footer", {}).get("text", "")


class Channel(Watched):
    """A text channel, a thread or a user's DM with the bot. Its `wait_for` wakes for its own changes only."""

    def __init__(self, channel_id, name, guild=None, recipient=None, parent=None):
        super().__init__()
        self.id = channel_id
        self.name = name
        self.guild = guild
        self.recipient = recipient
        self.parent = parent  # of a thread
        self.archived = self.locked = False
        self.bot_permissions = Permissions(EVERYONE.value)
        self.denied = {}  # by user, the permissions that an overwrite takes from them
        self.messages = {}  # by id, oldest first; no ephemeral ones
        self.subscribers = []

    def __repr__(self):
        return f"<Channel {self.name}, ending with {[post.text for post in self.posts[-3:]]}>"

    @property
    def posts(self):
        """The bot's messages, oldest first."""
        return [m for m in self.messages.values() if m.author.bot and not m.flags & LOADING]

    @property
    def shut(self):
        """Whether a thread's lock holds for the bot."""
        return self.locked and not self.bot_permissions.manage_threads

    def since(self, message_id):
        """The messages newer than an id, newest first."""
        return takewhile(lambda message: message.id > message_id, reversed(self.messages.values()))

    def subscribe(self, callback):
        """Call back with each new post of the bot."""
        self.subscribers.append(callback)

    async def post(self, predicate=lambda message: True, *, after=None, timeout=PATIENCE):
        """The bot's first post that fits, past or future, newer than the message or interaction `after`."""
        floor = after.id if after else 0
        return await self.wait_for(
            lambda: next((m for m in self.posts if m.id > floor and predicate(m)), None), timeout
        )


class World(Watched):
    def __init__(self, settings):
        super().__init__()
        self.settings = settings
        self.url = None  # known once the server listens
        self._last_id = 0
        self.bot = User(self.new_id(), "VisLang", bot=True)  # its id is the application's too
        self.users = {}
        self.guilds = {}
        self.channels = {}
        self.commands = []
        self.files = weakref.WeakValueDictionary()  # the CDN: a file lives as long as what carries it
        self.stats = Stats()
        self.violations = []
        self.log = deque(maxlen=LOG_LENGTH)

    def __repr__(self):
        return f"<the stand-in, last asked {[str(r) for r in list(self.log)[-3:]]}, {self.violations[:3]=}>"

    def new_id(self):
        """A snowflake that holds the real time, since the bot reads times out of ids."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def violation(self, text):
        if len(self.violations) < LOG_LENGTH:
            self.violations.append(text)

    def attach(self, filename, size, data, **details):
        file_id = self.new_id()
        url = f"{self.url}/attachments/{file_id}"
        self.files[file_id] = attachment = Attachment(file_id, filename, size, url, data, **details)
        return attachment
