"""The Discord client. It puts the engine together and loads the cogs."""

import asyncio
import logging
import random
from collections.abc import Callable
from copy import copy

import aiohttp
import discord
from cachetools import FIFOCache, TTLCache
from discord import app_commands

from bot.canvas.server import link
from bot.command_sync import sync_commands
from bot.computer.eyes import Eyes
from bot.decks.packs import built_in_packs
from bot.engine.engine import Engine
from bot.engine.pages.links import Links
from bot.engine.pages.pages import Pages
from bot.engine.presenter import Presenter
from bot.engine.runtime.clock import Clock, LoopClock
from bot.engine.runtime.pools import Pools
from bot.engine.runtime.tasks import Tasks
from bot.engine.services import Services
from bot.engine.sketches.sheets import SheetName
from bot.gateway import ShardedBot
from bot.language import shipped, speak
from bot.pacer import Pacer
from bot.reader_languages import Readers
from bot.rules.judge import warm_up
from bot.store import meta
from bot.store.database import Database

log = logging.getLogger(__name__)

COGS = (
    "commands.game",
    "commands.computers",
    "commands.daily",
    "commands.daily_reports",
    "commands.drawing",
    "commands.guessing",
    "commands.party",
    "commands.take_down",
    "commands.reports",
    "commands.info",
    "commands.practice",
    "commands.decks",
    "commands.settings",
    "commands.moderation",
    "commands.stats",
    "commands.privacy",
    "listeners.members",
    "listeners.messages",
    "listeners.connection",
    "listeners.welcome",
    "listeners.withheld",
    "listeners.router",  # This is last, since it collects the buttons of the other cogs.
)

NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
"""The errors that discord.py does not wrap in one of its own."""
REQUEST_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
    manage_messages=True,
)
REMEMBERED_IDS = 5000
REMEMBERED_PRESSES = 500
PRESS_SECONDS = 14 * 60
"""How long a button press can be used to edit its post. This is a minute less than Discord allows."""
SYNC_RETRY = 60

# The bot has no use for voice, so the library need not warn that it is missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class _Tree(app_commands.CommandTree["VisLang"]):
    async def interaction_check(self, interaction: discord.Interaction["VisLang"], /) -> bool:
        return await interaction.client.receive(interaction)


class VisLang(ShardedBot):
    presenter: Presenter
    """Set by the extension `cogs.transport.presenter`."""
    before_interaction: Callable[[discord.Interaction["VisLang"]], None]
    """Set by the extension `cogs.listeners.members`. A listener would hear of a command only after it."""
    engine: Engine
    pages: Pages
    readers: Readers

    def __init__(
        self,
        db: Database,
        *,
        message_content: bool,
        public_url: str | None = None,
        clock: Clock | None = None,
        chance: random.Random | None = None,
        eyes: Eyes | None = None,
    ) -> None:
        self.pacer = Pacer()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(
                guilds=True, messages=True, moderation=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            activity=discord.Game("/game new"),
            max_messages=None,
            http_trace=self.pacer.trace(),
        )
        self.db = db
        self.public_url = public_url
        self.clock = clock or LoopClock(lambda: discord.utils.utcnow().timestamp())
        self.pools = Pools()
        self.tasks = Tasks(self.clock)
        self.eyes = eyes
        self._chance = chance or random.SystemRandom()
        self.presses = TTLCache[int, discord.Interaction["VisLang"]](
            REMEMBERED_PRESSES, PRESS_SECONDS, self.clock.now
        )
        """The latest button press on each post.

        Editing a post through a press avoids Discord's global limit.
        """
        self._seen = FIFOCache[int, None](REMEMBERED_IDS)

    async def setup_hook(self) -> None:
        self.tasks.adopt_context()
        self.pools.start()
        await asyncio.to_thread(warm_up)
        await asyncio.to_thread(built_in_packs)
        await asyncio.to_thread(shipped.load_all)
        await self.load_extension("cogs.transport.presenter")
        services = Services(self.db, self.clock, self.tasks, self.pools, self.presenter)
        self.engine = Engine(
            services, chance=self._chance, canvas=self.public_url is not None, eyes=self.eyes
        )
        self.readers = Readers(self.engine)
        self.pages = Pages(self.engine, Links(await meta.link_secret(self.db)))
        await self.engine.load()
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        await self._sync_commands()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def stop_work(self) -> None:
        await self.tasks.stop()
        self.pools.close()
        if self.eyes:
            await self.eyes.close()

    def first_sight(self, snowflake: int) -> bool:
        """False for a message or an interaction that Discord delivers a second time."""
        if snowflake in self._seen:
            return False
        self._seen[snowflake] = None
        return True

    async def receive(self, interaction: discord.Interaction["VisLang"]) -> bool:
        """Returns False for a duplicate. Otherwise it switches the current task to the user's language."""
        if not self.first_sight(interaction.id):
            return False
        # discord.py's own response points back at the interaction, which would keep both in memory.
        # The copy must be made before anything has used `response`.
        interaction._cs_response = discord.InteractionResponse(copy(interaction))  # type: ignore[attr-defined]
        self.before_interaction(interaction)
        self.readers.note(interaction.user.id, interaction.locale)
        speak(await self.readers.private(interaction.user.id, interaction.guild_id, interaction.channel_id))
        return True

    def canvas_link(self, sheet: SheetName, user: int) -> str | None:
        page = "screen" if sheet.is_screen else "desk" if sheet.is_desk else ""
        return link(self.public_url, self.pages.links.token(sheet, user), page) if self.public_url else None

    async def health(self) -> dict[str, bool]:
        return {"gateway": self.engine.connected, "database": await self.db.healthy()}

    async def _sync_commands(self) -> None:
        try:
            await sync_commands(self, self.db)
        except REQUEST_ERRORS as error:
            log.warning("The slash commands could not be synced (%s). Trying again in a minute.", error)
            self.tasks.at(self.clock.now() + SYNC_RETRY, "syncing the commands", self._sync_commands)
