"""`/settings`: a server's defaults."""

from discord import Permissions, TextChannel, app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.client import VisLang
from bot.decks.noise import noise_cards
from bot.language.cards import noise_card
from bot.rules.model.settings import Settings
from bot.store import servers
from cogs.base import IN_SERVERS, Cog, Interaction, managed_guild
from cogs.commands import options
from cogs.commands.daily_settings import complete_zone, open_daily
from cogs.transport.answers import answer, defer
from cogs.ui.daily import schedule
from cogs.ui.settings import ALL_NOISE, KINDS, no_such_noise, overview


def _noise_groups() -> dict[str, list[str]]:
    """The keys that each choice stands for: all the cards, each kind, and each card."""
    cards = noise_cards().values()
    return {
        str(ALL_NOISE): [card.key for card in cards],
        **{str(title): [card.key for card in cards if card.kind is kind] for kind, title in KINDS.items()},
        **{noise_card(card).name: [card.key] for card in cards},
    }


async def _complete_noise(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return options.offered_from(_noise_groups, typed)


class ServerSettings(Cog):
    settings = app_commands.Group(
        name="settings",
        description=locale_str("This server's defaults for VisLang"),
        guild_only=True,
        allowed_contexts=IN_SERVERS,
        default_permissions=Permissions(manage_guild=True),
    )

    @settings.command(description=locale_str("See this server's settings"))
    async def show(self, interaction: Interaction) -> None:
        daily = self.engine.dailies.of(managed_guild(interaction))
        await answer(interaction, overview(await self._current(interaction), daily, changed=False))

    @settings.command(description=locale_str("Choose what /game new starts with"))
    @options.described
    @options.choices
    @app_commands.autocomplete(packs=options.complete_packs)
    async def defaults(
        self,
        interaction: Interaction,
        mode: str | None = None,
        pace: str | None = None,
        packs: str | None = None,
        difficulty: str | None = None,
        cards_to_win: options.CardsToWin | None = None,
        minutes: options.Minutes | None = None,
        dealer_plays: bool | None = None,
        language: str | None = None,
        card_language: str | None = None,
    ) -> None:
        current = await self._current(interaction)
        await self._save(interaction, await options.with_options(current, interaction))

    @settings.command(description=locale_str("Turn a NOISE card, or a whole kind of them, off or on"))
    @app_commands.describe(
        card=locale_str("A card, a kind, or all noise"), dealt=locale_str("False to leave it out of games")
    )
    @app_commands.autocomplete(card=_complete_noise)
    async def noise(self, interaction: Interaction, card: str, dealt: bool) -> None:
        current = await self._current(interaction)
        keys = options.picked_from(_noise_groups, card)
        if keys is None:
            raise no_such_noise(card)
        off = set(current.noise_off) - set(keys) if dealt else {*current.noise_off, *keys}
        await self._save(interaction, replace(current, noise_off=tuple(sorted(off))))

    @settings.command(
        description=locale_str("Choose whether senders may count a guess that the bot did not take")
    )
    @app_commands.describe(allowed=locale_str("False to let only the bot judge"))
    async def counting(self, interaction: Interaction, allowed: bool) -> None:
        await self._save(interaction, replace(await self._current(interaction), counting=allowed))

    @settings.command(description=locale_str("Open the daily, or change its channel or hour"))
    @app_commands.describe(
        channel=locale_str("Where the day's post goes; whoever can write there can play"),
        hour=locale_str("The hour of the day's post, from 0 to 23"),
        timezone=locale_str("Your city or country"),
    )
    @app_commands.autocomplete(timezone=complete_zone)
    async def daily(
        self,
        interaction: Interaction,
        channel: TextChannel,
        hour: app_commands.Range[int, 0, 23] | None = None,
        timezone: str | None = None,
    ) -> None:
        await open_daily(interaction, channel, hour, timezone)

    @settings.command(
        name="close-daily", description=locale_str("Close the daily; streaks and points are kept")
    )
    async def close_daily(self, interaction: Interaction) -> None:
        guild = managed_guild(interaction)
        await defer(interaction)
        await self.engine.dailies.close(guild)
        await answer(interaction, schedule.CLOSED)

    @settings.command(description=locale_str("Go back to the tabletop game's settings"))
    async def reset(self, interaction: Interaction) -> None:
        await self._save(interaction, Settings(language=(await self._current(interaction)).language))

    async def _current(self, interaction: Interaction) -> Settings:
        return await servers.settings(self.db, managed_guild(interaction))

    async def _save(self, interaction: Interaction, settings: Settings) -> None:
        await self.db.write(servers.save_settings(managed_guild(interaction), settings))
        daily = self.engine.dailies.of(managed_guild(interaction))
        await answer(interaction, overview(settings, daily, changed=True))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(ServerSettings(bot))
