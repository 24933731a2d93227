"""What every cog does the same way: reading an interaction, and finding its table."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar, cast

import discord
from discord.ext import commands

from bot.client import VisLang
from bot.engine.participant import Participant
from bot.engine.review.reviewer import Reviewer
from bot.engine.sketches.sheets import DESK, RoundSheet, SheetName, Upload
from bot.language import current, using
from bot.language.shipped import language
from bot.rules.model import actions
from bot.rules.model.computers import MARK
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.views import Person
from bot.store import servers
from cogs.transport.direct_messages import direct_messages
from cogs.ui.controls import Press, Verb
from cogs.ui.modals import TEXT_FIELD
from cogs.ui.refusals import MANAGERS_ONLY, Objection
from cogs.ui.sending import NO_PICTURE

Interaction = discord.Interaction[VisLang]
A = TypeVar("A", bound=actions.Power)
F = TypeVar("F", bound=Callable[..., Awaitable[None]])

IN_SERVERS = discord.app_commands.AppCommandContext(guild=True)
"""A group's `guild_only` alone sets just a field that Discord has deprecated."""


class Route(NamedTuple):
    verb: Verb
    modal: bool


def on_press(verb: Verb, *, modal: bool = False) -> Callable[[F], F]:
    """Marks a cog's method as the one for a button or menu, or for a submitted modal."""

    def mark(method: F) -> F:
        vars(method)["route"] = Route(verb, modal)
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: VisLang) -> None:
        self.bot = bot
        self.engine = bot.engine
        self.db = bot.db
        self.dms = direct_messages(bot)

    def maybe_here(self, interaction: Interaction) -> Participant | None:
        return self.engine.in_channel(interaction.channel_id or 0, person(interaction.user))

    def here(self, interaction: Interaction) -> Participant:
        """The user, at the table in the channel where they used the command."""
        player = self.maybe_here(interaction)
        if player is None:
            raise Refusal(Reason.NO_GAME)
        return player

    def presser(self, interaction: Interaction, press: Press) -> Participant:
        """The user, at the table that the button belongs to."""
        return self.engine.in_game(press.game, person(interaction.user))

    def reviewer(self, interaction: Interaction, press: Press) -> Reviewer | None:
        return self.engine.reviewer(press.game, person(interaction.user))

    def sheet(self, interaction: Interaction, press: Press) -> RoundSheet:
        return self.engine.sheets.named(SheetName(press.game, press.round), interaction.user.id)

    def desk_link(self, player: Participant) -> str | None:
        """The private page of a dealer who only deals."""
        view, user = player.view, player.who.id
        deals = view.dealer.id == user and view.presence is None
        return self.bot.canvas_link(SheetName(player.place.game, DESK), user) if deals else None

    async def packs_language(self, interaction: Interaction) -> str:
        """The cards' language outside a game: the server's choice, or else the user's language."""
        chosen = await servers.settings(self.db, interaction.guild_id or 0)
        return chosen.packs_language or current().code

    def throttle(self, user: int) -> None:
        """Call this before any request outside a game that makes the bot post or draw."""
        require(self.engine.services.limits.requests.allows(user), Reason.TOO_FAST)


def for_the_table(player: Participant) -> AbstractContextManager[None]:
    """Switch to the table's language, for an answer that everyone sees."""
    return using(language(player.place.language))


def person(user: discord.User | discord.Member) -> Person:
    """The robot mark is removed from the name, so that nobody can pose as a computer."""
    return Person(user.id, user.display_name.replace(MARK, "").strip() or user.name, user.name)


def power(kind: type[A], interaction: Interaction, *details: Any) -> A:
    return kind(*details, by=person(interaction.user), moderator=interaction.permissions.manage_messages)


def guild_of(interaction: Interaction) -> int:
    """For commands that Discord offers in servers only."""
    assert interaction.guild_id is not None
    return interaction.guild_id


def managed_guild(interaction: Interaction) -> int:
    if not interaction.permissions.manage_guild:
        raise Objection(MANAGERS_ONLY)
    return guild_of(interaction)


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def chosen(interaction: Interaction) -> int:
    return int(picked(interaction))


def picked(interaction: Interaction) -> str:
    return str(_data(interaction)["values"][0])


def typed(interaction: Interaction) -> str:
    fields = (label.get("component", {}) for label in _data(interaction)["components"])
    return next((field.get("value") or "" for field in fields if field.get("custom_id") == TEXT_FIELD), "")


def uploaded(interaction: Interaction) -> Upload | None:
    files = _data(interaction).get("resolved", {}).get("attachments", {}).values()
    return next((Upload(file["url"], file["size"], file["filename"]) for file in files), None)


def uploaded_sketch(interaction: Interaction) -> Upload:
    if upload := uploaded(interaction):
        return upload
    raise Objection(NO_PICTURE)
