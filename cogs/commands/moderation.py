"""`/moderation`: a server's safeguards, and removing results."""

from collections.abc import Callable

import discord
from discord import Permissions, app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.client import VisLang
from bot.rules.model.safeguards import MAX_WORD_LENGTH, MAX_WORDS, Safeguards
from bot.rules.word_filter import is_unfit
from cogs.base import IN_SERVERS, Cog, Interaction, managed_guild, on_press, person
from cogs.commands.options import COMMA, offered
from cogs.transport.answers import answer, answer_in_place, defer
from cogs.transport.name_cache import NameCache
from cogs.transport.permissions import check_other_channel
from cogs.ui import moderation as posts
from cogs.ui.controls import Press, Verb
from cogs.ui.refusals import Objection


def _words_in(typed: str) -> list[str]:
    return [word for part in COMMA.split(typed) if (word := " ".join(part.lower().split()))]


async def _own_words(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if not interaction.permissions.manage_guild:
        return []
    words = interaction.client.engine.services.safeguards.of(managed_guild(interaction)).words
    return offered([word for word in words if typed.strip().lower() in word])


class Moderation(Cog):
    moderation = app_commands.Group(
        name="moderation",
        description=locale_str("Keep this server's games safe among strangers"),
        guild_only=True,
        allowed_contexts=IN_SERVERS,
        default_permissions=Permissions(manage_guild=True),
    )

    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._names = NameCache(bot)

    @moderation.command(description=locale_str("See this server's safeguards"))
    async def show(self, interaction: Interaction) -> None:
        chosen = self._current(interaction)
        names = await self._names.of(interaction, posts.latest_blocked(chosen))
        await answer(interaction, posts.with_blocked(chosen, names))

    @moderation.command(description=locale_str("Keep a member out of all this server's games"))
    @app_commands.describe(member=locale_str("Which member"))
    async def block(self, interaction: Interaction, member: discord.User) -> None:
        guild = managed_guild(interaction)
        await defer(interaction)
        await self.engine.moderation.block(guild, member.id)
        await self.engine.keep_out(guild, member.id)
        await answer(interaction, posts.blocked(person(member)))

    @moderation.command(description=locale_str("Let a blocked member play again"))
    @app_commands.describe(member=locale_str("Which member"))
    async def unblock(self, interaction: Interaction, member: discord.User) -> None:
        if member.id not in self._current(interaction).blocked:
            raise posts.not_blocked(person(member))
        await self.engine.moderation.unblock(managed_guild(interaction), member.id)
        await answer(interaction, posts.unblocked(person(member)))

    @moderation.command(name="add-words", description=locale_str("Add words that the bot never repeats"))
    @app_commands.describe(words=locale_str("Words or phrases, with commas between"))
    async def add_words(self, interaction: Interaction, words: str) -> None:
        def added(chosen: Safeguards) -> Safeguards:
            new = _words_in(words)
            together = tuple(sorted({*chosen.words, *new}))
            if not new or len(together) > MAX_WORDS or max(map(len, new)) > MAX_WORD_LENGTH:
                raise Objection(posts.WORDS_DO_NOT_FIT)
            for word in new:
                if not is_unfit(word, languages=(), server_words=together, built_in=False):
                    raise posts.cannot_be_filtered(word)
            return replace(chosen, words=together)

        await self._change(interaction, added)

    @moderation.command(name="remove-words", description=locale_str("Take words off this server's own list"))
    @app_commands.describe(words=locale_str("Words or phrases, with commas between"))
    @app_commands.autocomplete(words=_own_words)
    async def remove_words(self, interaction: Interaction, words: str) -> None:
        def removed(chosen: Safeguards) -> Safeguards:
            gone = _words_in(words) or [words]
            if unknown := [word for word in gone if word not in chosen.words]:
                raise posts.no_such_word(unknown[0])
            return replace(chosen, words=tuple(word for word in chosen.words if word not in gone))

        await self._change(interaction, removed)

    @moderation.command(
        name="built-in-words",
        description=locale_str("Turn the built-in list of obscenities and slurs off or on"),
    )
    @app_commands.describe(filtered=locale_str("False to filter only links and this server's own words"))
    async def built_in_words(self, interaction: Interaction, filtered: bool) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, built_in_words=filtered))

    @moderation.command(name="canvas-only", description=locale_str("Refuse uploaded pictures as sketches"))
    @app_commands.describe(on=locale_str("False to take uploaded pictures again"))
    async def canvas_only(self, interaction: Interaction, on: bool) -> None:
        managed_guild(interaction)
        if on and not self.bot.public_url:
            raise Objection(posts.NO_CANVAS)
        await self._change(interaction, lambda chosen: replace(chosen, canvas_only=on))

    @moderation.command(description=locale_str("Choose where reported sketches go"))
    @app_commands.describe(channel=locale_str("A moderators' channel; leave it out for each game's dealer"))
    async def reports(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        managed_guild(interaction)
        warning = None
        if channel:
            check_other_channel(channel)
            if channel.permissions_for(channel.guild.default_role).view_channel:
                warning = posts.open_to_all(channel.id)
        where = channel.id if channel else None
        await self._change(interaction, lambda chosen: replace(chosen, reports_channel=where), warning)

    @moderation.command(
        name="remove-results", description=locale_str("Remove results from /stats and /leaderboard")
    )
    @app_commands.describe(member=locale_str("Whose; leave it out for everyone's"))
    async def remove_results(self, interaction: Interaction, member: discord.User | None = None) -> None:
        managed_guild(interaction)
        await answer(interaction, posts.ask_to_remove_results(person(member) if member else None))

    @on_press(Verb.REMOVE_RESULTS)
    async def press_remove_results(self, interaction: Interaction, press: Press) -> None:
        user = None if press.detail == posts.EVERYONE else int(press.detail)
        await self.engine.moderation.remove_results(managed_guild(interaction), user)
        await answer_in_place(interaction, posts.RESULTS_REMOVED)

    def _current(self, interaction: Interaction) -> Safeguards:
        return self.engine.services.safeguards.of(managed_guild(interaction))

    async def _change(
        self,
        interaction: Interaction,
        changed: Callable[[Safeguards], Safeguards],
        warning: str | None = None,
    ) -> None:
        chosen = await self.engine.moderation.change(managed_guild(interaction), changed)
        await answer(interaction, posts.overview(chosen, posts.SAVED, warning))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Moderation(bot))
