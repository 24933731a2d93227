"""`/deck`: a server's own words."""

import asyncio
from functools import partial
from typing import NamedTuple

import discord
import msgspec
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.decks import paste
from bot.decks.doubts import Choices, Question
from bot.decks.export import export_deck
from bot.decks.load import MAX_DECK_BYTES
from bot.decks.names import find_deck, matching_decks
from bot.decks.packs import built_in_packs
from bot.engine import word_lists
from bot.engine.sketches.downloads import downloaded
from bot.engine.sketches.sheets import Upload
from bot.rules.model.cards import Message
from bot.store import decks, servers
from cogs.base import IN_SERVERS, Cog, Interaction, chosen, guild_of, managed_guild, on_press, typed, uploaded
from cogs.commands import deck_language
from cogs.commands.options import ALL_PACKS, named_deck, offered, shown_names
from cogs.transport.answers import acknowledge, answer, answer_in_place, defer
from cogs.transport.attachments import upload_of
from cogs.ui import decks as deck_posts
from cogs.ui import modals
from cogs.ui.controls import Press, Verb
from cogs.ui.deck_reading import LIST_IS_GONE, choices_in, deck_added
from cogs.ui.refusals import Objection

MAX_NAME = 32
Name = app_commands.Range[str, 1, MAX_NAME]
_EXACT = (None, False, True)
_LANGUAGE = locale_str("The language of its cards, in which guesses are judged")
_EXACTLY = locale_str("True to forgive no slip in spelling and no missing accent")


async def _any_deck(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = list(shown_names(await interaction.client.engine.packs.own(guild_of(interaction))))[1:]
    return offered(matching_decks(typed, names))


async def _own_deck(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = await decks.sizes(interaction.client.db, guild_of(interaction))
    return offered(matching_decks(typed, names))


class _Wishes(NamedTuple):
    """The options of `/deck add`. While its modal is open, they are kept in the custom id."""

    name: str
    replace: bool
    language: str | None
    exact: bool | None

    def as_press(self) -> Press:
        flags = self.replace + 2 * _EXACT.index(self.exact)
        return Press(Verb.ADD_DECK, self.language or "", flags, self.name)

    @classmethod
    def of(cls, press: Press) -> "_Wishes":
        return cls(press.detail, bool(press.round % 2), press.game or None, _EXACT[press.round // 2])


class Decks(Cog):
    deck = app_commands.Group(
        name="deck",
        description=locale_str("This server's own decks"),
        guild_only=True,
        allowed_contexts=IN_SERVERS,
    )

    @deck.command(description=locale_str("Add a deck from a file or a pasted list (Manage Server)"))
    @app_commands.describe(
        name=locale_str("What to call it"),
        file=locale_str("Text, CSV, TSV or xlsx"),
        words=locale_str(
            "Cards with commas between; for one on each line, leave this and file out to get a box"
        ),
        replace=locale_str("True to overwrite the deck of that name"),
        language=_LANGUAGE,
        exact=_EXACTLY,
    )
    @app_commands.autocomplete(language=deck_language.complete)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        file: discord.Attachment | None = None,
        words: str | None = None,
        replace: bool = False,
        language: str | None = None,
        exact: bool | None = None,
    ) -> None:
        wishes = _Wishes(name, replace, deck_language.code_of(language), exact)
        if file or words:
            await self._add(interaction, wishes, upload_of(file) if file else None, words or "", in_box=False)
            return
        name = await self._free_name(interaction, name, replace=replace)
        await interaction.response.send_modal(modals.deck(wishes._replace(name=name).as_press()))

    @on_press(Verb.ADD_DECK, modal=True)
    async def submit_deck(self, interaction: Interaction, press: Press) -> None:
        await self._add(
            interaction, _Wishes.of(press), uploaded(interaction), typed(interaction), in_box=True
        )

    @on_press(Verb.READ_DECK)
    async def read_another_way(self, interaction: Interaction, press: Press) -> None:
        await self._read_again(interaction, press.game, choices_in(press))

    @on_press(Verb.READ_COLUMN)
    async def read_another_column(self, interaction: Interaction, press: Press) -> None:
        choices = choices_in(press) | {Question.COLUMN: str(chosen(interaction))}
        await self._read_again(interaction, press.game, choices)

    @deck.command(description=locale_str("Set a deck's language, or ask for exact spelling (Manage Server)"))
    @app_commands.describe(name=locale_str("Which deck"), language=_LANGUAGE, exact=_EXACTLY)
    @app_commands.autocomplete(name=_own_deck, language=deck_language.complete)
    async def edit(
        self, interaction: Interaction, name: Name, language: str | None = None, exact: bool | None = None
    ) -> None:
        guild, name = managed_guild(interaction), await self._known_name(interaction, name)
        before = (await decks.judging(self.db, guild)).get(name)
        if before is None:
            raise (
                Objection(deck_posts.NOT_YOURS) if name in built_in_packs() else deck_posts.no_such_deck(name)
            )
        code = deck_language.code_of(language) or before.language
        judged = decks.Judging(code, before.exact if exact is None else exact)
        await self.db.write(decks.set_judging(guild, name, judged))
        await answer(interaction, deck_posts.deck_edited(name, judged))
        await self._teach_computers(guild, name)

    @deck.command(name="list", description=locale_str("List this server's decks and the built-in packs"))
    async def list_(self, interaction: Interaction) -> None:
        own = await decks.sizes(self.db, guild_of(interaction))
        await defer(interaction)
        built_in = await self.engine.packs.built_in(await self.packs_language(interaction))
        await answer(interaction, deck_posts.deck_list(own, {name: len(p) for name, p in built_in.items()}))

    @deck.command(description=locale_str("See a deck's cards"))
    @app_commands.describe(name=locale_str("Which deck"))
    @app_commands.autocomplete(name=_any_deck)
    async def show(self, interaction: Interaction, name: Name) -> None:
        name = await self._known_name(interaction, name)
        cards, judged = (
            await self._cards(interaction, name),
            await decks.judging(self.db, guild_of(interaction)),
        )
        await answer(interaction, deck_posts.deck_shown(name, cards, judged.get(name)))

    @deck.command(description=locale_str("Get a deck as a CSV file, to edit or share"))
    @app_commands.describe(name=locale_str("Which deck"))
    @app_commands.autocomplete(name=_any_deck)
    async def export(self, interaction: Interaction, name: Name) -> None:
        name = await self._known_name(interaction, name)
        file = await asyncio.to_thread(export_deck, await self._cards(interaction, name))
        await answer(interaction, deck_posts.deck_exported(name, file))

    @deck.command(description=locale_str("Remove one of this server's decks (Manage Server)"))
    @app_commands.describe(name=locale_str("Which deck"))
    @app_commands.autocomplete(name=_own_deck)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        guild, name = managed_guild(interaction), await self._known_name(interaction, name)
        if name in built_in_packs() and name not in await decks.sizes(self.db, guild):
            raise Objection(deck_posts.BUILT_IN)
        file = await asyncio.to_thread(export_deck, await self._cards(interaction, name))
        settings = await servers.settings(self.db, guild)
        without = msgspec.structs.replace(
            settings, packs=tuple(pack for pack in settings.packs if pack != name)
        )
        await self.db.write(decks.delete(guild, name), servers.save_settings(guild, without))
        await answer(interaction, deck_posts.deck_removed(name, file))

    async def _known_name(self, interaction: Interaction, typed: str) -> str:
        return named_deck(typed, await self.engine.packs.own(guild_of(interaction))) or typed

    async def _cards(self, interaction: Interaction, name: str) -> tuple[Message, ...]:
        self.throttle(interaction.user.id)
        await defer(interaction)
        cards = await self.engine.packs.cards(
            guild_of(interaction), name, await self.packs_language(interaction)
        )
        if cards is None:
            raise deck_posts.no_such_deck(name)
        return cards

    async def _free_name(self, interaction: Interaction, typed: str, *, replace: bool) -> str:
        own = await decks.sizes(self.db, managed_guild(interaction))
        name = find_deck(typed, own)[:MAX_NAME]
        if not name or name == ALL_PACKS or (name in built_in_packs() and name not in own):
            raise Objection(deck_posts.BAD_NAME)
        if name in own and not replace:
            raise deck_posts.name_taken(name)
        if name not in own and len(own) >= decks.MAX_DECKS:
            raise Objection(deck_posts.TOO_MANY_DECKS)
        return name

    async def _add(
        self, interaction: Interaction, wishes: _Wishes, file: Upload | None, words: str, *, in_box: bool
    ) -> None:
        name = await self._free_name(interaction, wishes.name, replace=wishes.replace)
        if bool(file) == bool(words.strip()):
            raise Objection(deck_posts.FILE_OR_WORDS)
        if file and file.size > MAX_DECK_BYTES:
            raise Objection(deck_posts.DECK_TOO_LARGE)
        if not in_box and paste.is_run_together(words):
            raise Objection(deck_posts.LINES_RUN_TOGETHER)
        limit = paste.BOX_LIMIT if in_box else paste.OPTION_LIMIT
        cut_at = limit if paste.fills(words, limit) else None
        if cut_at:
            words = paste.without_last_item(words)
        await defer(interaction)
        guild = guild_of(interaction)
        add = partial(
            word_lists.add,
            self.engine.services,
            guild,
            name,
            language=wishes.language,
            exact=wishes.exact,
            cut_at=cut_at,
        )
        if file:
            async with downloaded(self.engine.services, file.url, file.size) as data:
                added = await add(data, file.filename)
        else:
            added = await add(words.encode(), "pasted.txt")
        if added is None:
            raise Objection(deck_posts.TOO_MANY_DECKS)
        await answer(interaction, deck_added(added))
        await self._teach_computers(guild, name)

    async def _read_again(self, interaction: Interaction, source: str, choices: Choices) -> None:
        guild = managed_guild(interaction)
        await acknowledge(interaction)
        added = await word_lists.read_again(self.engine.services, guild, source, choices)
        if added is None:
            raise Objection(LIST_IS_GONE)
        await answer_in_place(interaction, deck_added(added))
        await self._teach_computers(guild, added.name)

    async def _teach_computers(self, guild: int, name: str) -> None:
        if self.engine.computer_decks.ready:
            await self.engine.computer_decks.added(await decks.cards(self.db, guild, name) or ())


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Decks(bot))
