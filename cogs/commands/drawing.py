"""The senders' side: `/hand`, `/sketch`, Upload and the huddle's buttons."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.engine.participant import HeldHand, Participant
from bot.engine.sketches.sheets import RoundSheet, Upload
from bot.rules.model import actions
from bot.rules.model.events import SketchShown
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.told import sketches_in
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import AllHands, Watch, Withheld
from cogs.base import Cog, Interaction, on_press, person, typed, uploaded_sketch
from cogs.commands.daily import daily_cog
from cogs.transport.answers import acknowledge, answer, buy_time, defer, hold, on_private_answer
from cogs.transport.attachments import upload_of
from cogs.transport.practice_screens import PracticeScreen
from cogs.transport.renderer import Renderer
from cogs.ui import counting, huddle, modals, party, report_posts, screen, sending
from cogs.ui.controls import Press, Verb
from cogs.ui.post import Post


class Drawing(Cog):
    @app_commands.command(description=locale_str("See your cards, shown only to you"))
    async def hand(self, interaction: Interaction) -> None:
        if interaction.guild_id:
            if not await daily_cog(self.bot).shows_hand(interaction):
                await self._show_hand(interaction, self.here(interaction))
            return
        seats = self.engine.games_of(person(interaction.user))
        games = [each for each in seats if each.view.holds_cards]
        # A game with private sketches can show the guesses at theirs, or else says why it has nothing.
        games = games or [each for each in seats if TRAITS[each.place.mode].private_sketches][:1]
        require(games, Reason.NO_HAND)
        for player in games:  # only the first answer can be edited, so only it may hold a sketch
            await self._show_hand(interaction, player, editable=player is games[0])

    @app_commands.command(description=locale_str("Send your sketch"))
    @app_commands.describe(picture=locale_str("A photo of paper, a screenshot or any picture file"))
    async def sketch(self, interaction: Interaction, picture: discord.Attachment) -> None:
        if await daily_cog(self.bot).takes_sketch(interaction, upload_of(picture)):
            return
        channel = interaction.channel_id if interaction.guild_id else None
        await _send(
            interaction, self.engine.sheets.for_command(interaction.user.id, channel), upload_of(picture)
        )

    @on_press(Verb.HAND)
    async def press_hand(self, interaction: Interaction, press: Press) -> None:
        await self._show_hand(interaction, self.presser(interaction, press), press.round)

    @on_press(Verb.LOOK)
    async def press_look(self, interaction: Interaction, press: Press) -> None:
        """Show a receiver the sketch that someone else has reported."""
        player = self.reviewer(interaction, press)
        if player is None:
            raise Refusal(Reason.GAME_OVER)
        player.throttle()
        files = report_posts.spoiler(await player.look_anyway(press.round))
        await defer(interaction)
        await answer(interaction, Post(report_posts.FLAG, files=files))
        gone = Post(report_posts.why_withheld(Withheld.DOWN) or "")
        self.bot.dispatch("sketch_shown", interaction, player, partial(player.is_down, press.round), gone)

    @on_press(Verb.UPLOAD)
    async def press_upload(self, interaction: Interaction, press: Press) -> None:
        self.sheet(interaction, press).check_open()
        await interaction.response.send_modal(modals.upload(press))

    @on_press(Verb.UPLOAD, modal=True)
    async def submit_upload(self, interaction: Interaction, press: Press) -> None:
        upload = uploaded_sketch(interaction)
        await _send(interaction, self.sheet(interaction, press), upload)

    @on_press(Verb.TAKE_BACK)
    async def press_take_back(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        await player.act(actions.TakeBack(by=interaction.user.id, round=press.round))
        if interaction.guild_id:
            await self._show_hand(interaction, player, press.round)
        else:  # the new hand arrives right here
            await acknowledge(interaction)
        self.bot.dispatch("picture_taken_back", interaction, press)

    @on_press(Verb.SWAP)
    async def press_swap(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        await player.act(actions.Swap(by=interaction.user.id, round=press.round))
        if on_private_answer(interaction):
            await self._show_hand(interaction, player, press.round)
        else:  # the hand is rewritten right here
            await acknowledge(interaction)

    @on_press(Verb.PENCIL)
    async def press_pencil(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        await player.act(actions.TakePencil(by=interaction.user.id, round=press.round))
        if interaction.guild_id:
            await self._show_hand(interaction, player)
        else:  # the new hand arrives right here
            await acknowledge(interaction)

    @on_press(Verb.TALK)
    async def press_talk(self, interaction: Interaction, press: Press) -> None:
        self.presser(interaction, press).check_talking(press.round)
        await interaction.response.send_modal(modals.talk(press))

    @on_press(Verb.TALK, modal=True)
    async def submit_talk(self, interaction: Interaction, press: Press) -> None:
        talk = await self.presser(interaction, press).talk(press.round, typed(interaction))
        await answer(interaction, huddle.passed_on(press.game, press.round, talk))

    async def _show_hand(
        self, interaction: Interaction, player: Participant, key: int | None = None, *, editable: bool = True
    ) -> None:
        held, desk = player.hand(key), self.desk_link(player)
        if isinstance(held, Watch):
            await answer(interaction, screen.with_desk(counting.watch_and_count(player.place, held), desk))
        elif isinstance(held, AllHands):
            *posts, last = party.all_hands(player.place.game, held)
            for post in (*posts, screen.with_desk(last, desk)):
                await answer(interaction, post)
        else:
            await self._show_with_pictures(interaction, player, held, editable=editable)

    async def _show_with_pictures(
        self, interaction: Interaction, player: Participant, held: HeldHand | SketchShown, *, editable: bool
    ) -> None:
        player.throttle()
        keys = sketches_in(held.dealt if isinstance(held, HeldHand) else held)
        sketches = [key for key in keys if player.may_see(key)]
        await defer(interaction)
        await answer(interaction, await self._post(player, held, pictures=editable or not keys))
        if sketches and editable:
            without = await self._post(player, held, pictures=False)
            self.bot.dispatch(
                "sketch_shown", interaction, player, lambda: not all(map(player.may_see, sketches)), without
            )

    async def _post(self, player: Participant, held: HeldHand | SketchShown, *, pictures: bool) -> Post:
        renderer = Renderer(self.bot, player.place, pictures=pictures)
        if isinstance(held, SketchShown):
            return await renderer.post(held)
        post = screen.with_desk(await renderer.post(held.dealt), self.desk_link(player))
        return replace(post, panels=[*post.panels, huddle.talk_so_far(held.talk)]) if held.talk else post


async def _send(interaction: Interaction, sheet: RoundSheet, upload: Upload) -> None:
    # Sending closes a hand in the DMs, and through its own press that edit costs no request.
    acknowledged = defer if interaction.guild_id else buy_time
    if sheet.name.is_practice:
        await sheet.upload(upload, interaction.id, lambda: hold(interaction))
        await PracticeScreen(interaction.client, interaction.user.id).answer(interaction)
        return
    done = await sheet.upload(upload, interaction.id, lambda: acknowledged(interaction))
    await answer(interaction, sending.uploaded(done))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Drawing(bot))
