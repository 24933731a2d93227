"""`/game` and the buttons that do the same: opening a table, coming and going, and the dealer's powers."""

import discord
from discord import app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.client import VisLang
from bot.engine.lobbies import Opened
from bot.engine.participant import Participant
from bot.engine.sketches.sheets import BIG_SCREEN, SheetName
from bot.language import Sentence, current
from bot.rules.model import actions
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.settings import GameMode, Settings
from bot.rules.model.views import Phase, Presence
from bot.store import servers
from cogs.base import IN_SERVERS, Cog, Interaction, for_the_table, guild_of, on_press, person, power
from cogs.commands import options
from cogs.transport.answers import acknowledge, answer, answer_in_place, defer, lend_to_post
from cogs.transport.permissions import check_channel
from cogs.transport.renderer import Renderer
from cogs.ui import moderation, refusals, screen, table_answers
from cogs.ui.computers import offer_to_fill, on_opening, party_first
from cogs.ui.controls import Press, Verb
from cogs.ui.post import Words
from cogs.ui.text import lines


class GameCommands(Cog):
    game = app_commands.Group(
        name="game",
        description=locale_str("Open and run a game of VisLang"),
        guild_only=True,
        allowed_contexts=IN_SERVERS,
    )

    @game.command(description=locale_str("Open a lobby in this channel"))
    @options.described
    @app_commands.describe(computers=locale_str("How many computer players take a seat"))
    @options.choices
    @app_commands.autocomplete(packs=options.complete_packs)
    async def new(
        self,
        interaction: Interaction,
        mode: str | None = None,
        pace: str | None = None,
        packs: str | None = None,
        difficulty: str | None = None,
        cards_to_win: options.CardsToWin | None = None,
        minutes: options.Minutes | None = None,
        dealer_plays: bool | None = None,
        computers: options.Computers = 0,
        language: str | None = None,
        card_language: str | None = None,
    ) -> None:
        await self._prepare_to_open(interaction)
        defaults = await servers.settings(self.db, guild_of(interaction))
        await self._open(interaction, await options.with_options(defaults, interaction), computers)

    @game.command(description=locale_str("Take a seat, or come back to yours"))
    async def join(self, interaction: Interaction) -> None:
        await self._join(interaction, self.here(interaction))

    @game.command(description=locale_str("Leave the game; your seat and points are kept"))
    async def leave(self, interaction: Interaction) -> None:
        await self._do(
            interaction, self.here(interaction), actions.Leave(interaction.user.id), table_answers.LEFT
        )

    @game.command(description=locale_str("Deal the first cards (dealer)"))
    async def start(self, interaction: Interaction) -> None:
        await self._start(interaction, self.here(interaction))

    @game.command(description=locale_str("Bring the game's current post to the bottom of the channel"))
    async def board(self, interaction: Interaction) -> None:
        check_channel(interaction)
        await self.here(interaction).repost()
        await answer(interaction, table_answers.REPOSTED)

    @game.command(description=locale_str("Get a link that shows the game on a projector or a stream"))
    async def screen(self, interaction: Interaction) -> None:
        await self._offer_screen(interaction, self.here(interaction))

    @game.command(description=locale_str("Stop the timer (dealer or moderator)"))
    async def pause(self, interaction: Interaction) -> None:
        await self._do(
            interaction, self.here(interaction), power(actions.Pause, interaction), table_answers.PAUSED
        )

    @game.command(description=locale_str("Go on after a pause (dealer or moderator)"))
    async def resume(self, interaction: Interaction) -> None:
        await self._resume(interaction, self.here(interaction))

    @game.command(description=locale_str("Stop waiting for whoever must act (dealer or moderator)"))
    async def skip(self, interaction: Interaction) -> None:
        player = self.here(interaction)
        player.throttle()
        await defer(interaction)
        sent = await player.skip(power(actions.Skip, interaction))
        await answer(interaction, table_answers.SKIPPED_AND_SENT if sent else table_answers.SKIPPED)

    @game.command(description=locale_str("Remove a player from this game for good (dealer or moderator)"))
    @app_commands.describe(player=locale_str("Who to remove"))
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        action = power(actions.Kick, interaction, player.id)
        await self._do(interaction, self.here(interaction), action, moderation.kicked())

    @game.command(description=locale_str("End the game, scored as it stands (dealer or moderator)"))
    async def end(self, interaction: Interaction) -> None:
        player = self.here(interaction)
        player.check_power(power(actions.End, interaction))
        game, round_ = player.place.game, player.view.latest_round
        await answer(
            interaction,
            table_answers.ask_to_end(game, round_) if round_ else table_answers.ask_to_close(game),
        )

    @on_press(Verb.NEW)
    async def press_new(self, interaction: Interaction, press: Press) -> None:
        await self._prepare_to_open(interaction)
        defaults = await servers.settings(self.db, guild_of(interaction))
        await self._open(interaction, replace(defaults, mode=GameMode(press.detail or defaults.mode)))

    @on_press(Verb.JOIN)
    async def press_join(self, interaction: Interaction, press: Press) -> None:
        newer = self.maybe_here(interaction)
        if newer and newer.place.game != press.game:
            require(not newer.view.kicked, Reason.KICKED)
            require(newer.view.presence is not Presence.HERE, Reason.ALREADY_SEATED)
            await answer(interaction, table_answers.offer_newer_game(newer.place.game, seated=False))
        else:
            await self._join(interaction, self.presser(interaction, press))

    @on_press(Verb.LEAVE)
    async def press_leave(self, interaction: Interaction, press: Press) -> None:
        """Ask first if leaving would cost a turn or the dealer's role, since the press may be a slip."""
        if await self._left_behind(interaction, press):
            return
        player = self.presser(interaction, press)
        view = player.view
        deals = view.dealer.id == player.who.id and view.at_table
        if deals or view.needed:
            await answer(
                interaction,
                table_answers.ask_to_leave(press.game, deals=deals and view.has_company, plays=view.needed),
            )
        else:
            await self._do(interaction, player, actions.Leave(player.who.id), table_answers.LEFT)

    @on_press(Verb.LEAVE_SURE)
    async def press_leave_sure(self, interaction: Interaction, press: Press) -> None:
        if not await self._left_behind(interaction, press):
            await self.presser(interaction, press).act(actions.Leave(interaction.user.id))
            await answer_in_place(interaction, table_answers.LEFT)

    @on_press(Verb.START)
    async def press_start(self, interaction: Interaction, press: Press) -> None:
        await self._start(interaction, self.presser(interaction, press))

    @on_press(Verb.MODE)
    async def press_mode(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        player.throttle()
        await acknowledge(interaction)
        await player.act(power(actions.SwitchMode, interaction, GameMode(press.detail)))

    @on_press(Verb.LANGUAGE)
    async def press_language(self, interaction: Interaction, press: Press) -> None:
        self.presser(interaction, press).throttle()
        await acknowledge(interaction)
        await self.engine.lobbies.switch_language(
            press.game, power(actions.SwitchLanguage, interaction, press.detail)
        )
        if interaction.permissions.manage_guild:
            await answer(interaction, table_answers.KEEP_THE_LANGUAGE)

    @on_press(Verb.SCREEN)
    async def press_screen(self, interaction: Interaction, press: Press) -> None:
        await self._offer_screen(interaction, self.presser(interaction, press))

    @on_press(Verb.NEXT)
    async def press_next(self, interaction: Interaction, press: Press) -> None:
        await self.presser(interaction, press).act(power(actions.Skip, interaction, press.round))
        await acknowledge(interaction)

    @on_press(Verb.RESUME)
    async def press_resume(self, interaction: Interaction, press: Press) -> None:
        await self._resume(interaction, self.presser(interaction, press))

    @on_press(Verb.END)
    async def press_end(self, interaction: Interaction, press: Press) -> None:
        player, lobby_only = self.presser(interaction, press), not press.round
        try:
            await player.act(power(actions.End, interaction, lobby_only))
        except Refusal as refusal:
            if refusal.reason is not Reason.ALREADY_STARTED:
                raise
            again = table_answers.ask_to_end(press.game, player.view.latest_round, started_since=True)
            await answer_in_place(interaction, again)
        else:
            await answer_in_place(interaction, table_answers.CLOSED if lobby_only else table_answers.ENDED)

    @on_press(Verb.REMATCH)
    async def press_rematch(self, interaction: Interaction, press: Press) -> None:
        player = self.maybe_here(interaction)
        require(not (player and player.view.presence is Presence.HERE), Reason.ALREADY_SEATED)
        await self._prepare_to_open(interaction)
        guild, channel = guild_of(interaction), interaction.channel_id or 0
        opened = await self.engine.lobbies.rematch(
            press.game, guild=guild, channel=channel, opener=interaction.user.id, speaks=current().code
        )
        await self._opened(interaction, table_answers.REMATCH_OPENED, opened)

    async def _offer_screen(self, interaction: Interaction, player: Participant) -> None:
        """Each member gets a link of their own, which stops working if they are banned."""
        with for_the_table(player):
            url = self.bot.canvas_link(SheetName(player.place.game, BIG_SCREEN), player.who.id)
        await answer(interaction, screen.links(url, self.desk_link(player)) if url else screen.NO_CANVAS)

    async def _left_behind(self, interaction: Interaction, press: Press) -> bool:
        """If the Leave button belongs to a finished game, answer it and return True."""
        player = self.maybe_here(interaction)
        if player and player.place.game == press.game:
            return False
        if player and player.view.at_table:
            await answer(interaction, table_answers.offer_newer_game(player.place.game, seated=True))
        else:
            await answer(interaction, table_answers.NOTHING_TO_LEAVE)
        return True

    async def _prepare_to_open(self, interaction: Interaction) -> None:
        check_channel(interaction)
        if player := self.maybe_here(interaction):
            require(not player.view.kicked, Reason.KICKED)
            raise refusals.channel_busy(player.view.dealer)
        self.throttle(interaction.user.id)
        await defer(interaction)

    async def _open(self, interaction: Interaction, settings: Settings, computers: int = 0) -> None:
        guild, dealer = guild_of(interaction), person(interaction.user)
        plan = Plan(dealer, ((dealer,) if settings.dealer_plays else ()) + COMPUTERS[:computers], settings)
        opened = await self.engine.lobbies.open(
            plan, guild=guild, channel=interaction.channel_id or 0, opener=dealer.id, speaks=current().code
        )
        await self._opened(
            interaction,
            table_answers.OPENED if settings.dealer_plays else table_answers.OPENED_TO_DEAL,
            opened,
            offer_party=bool(computers) and not (opened.left_out or interaction.namespace.mode),
        )

    async def _opened(
        self, interaction: Interaction, news: Sentence, opened: Opened, *, offer_party: bool = False
    ) -> None:
        # Discord delivers commands from a private thread even if the bot is not in it and cannot post there.
        private = isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()
        words = lines(news, on_opening(opened), table_answers.PRIVATE_THREAD if private else None)
        player = self.maybe_here(interaction) if offer_party else None
        await answer(interaction, (player and party_first(words, player.place.game, player.view)) or words)

    async def _join(self, interaction: Interaction, player: Participant) -> None:
        before = player.view
        if before.phase is Phase.LOBBY:
            welcome: Words = table_answers.JOINED
        else:
            welcome = (
                table_answers.BACK
                if before.presence
                else table_answers.joined_late(before.settings, player.spelling)
            )
            scene = Renderer(self.bot, player.place).scene
            welcome = table_answers.with_seat_controls(welcome, scene, player.who.id)
        await self._act(interaction, player, actions.Join(player.who))
        await answer(interaction, table_answers.welcomed(player.who, welcome))

    async def _start(self, interaction: Interaction, player: Participant) -> None:
        check_channel(interaction)
        try:
            await player.act(power(actions.Start, interaction))
        except Refusal as refusal:
            computers_can = self.engine.computer_decks.ready and not player.view.hindrance
            if refusal.reason is not Reason.TOO_FEW_PLAYERS or not computers_can:
                raise
            await answer(interaction, offer_to_fill(player.place.game, player.view))
        else:
            await acknowledge(interaction, table_answers.STARTED)

    async def _resume(self, interaction: Interaction, player: Participant) -> None:
        check_channel(interaction)
        await player.act(power(actions.Resume, interaction))
        view = player.view
        if view.phase is Phase.OVER:
            await acknowledge(interaction, table_answers.ENDED)
        else:
            await acknowledge(
                interaction,
                table_answers.RESUMED_WITH_TOO_FEW if view.short_of_players else table_answers.RESUMED,
            )

    async def _do(
        self, interaction: Interaction, player: Participant, action: actions.Action, done: Words
    ) -> None:
        await self._act(interaction, player, action)
        await answer(interaction, done)

    async def _act(self, interaction: Interaction, player: Participant, action: actions.Action) -> None:
        player.throttle()
        if player.view.phase is Phase.LOBBY:
            await lend_to_post(interaction)
        await player.act(action)


async def setup(bot: VisLang) -> None:
    await bot.add_cog(GameCommands(bot))
