"""`/daily`, Play, and the buttons and forms of a visit."""

from collections.abc import Awaitable, Callable
from typing import cast

from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.engine.daily.visitor import Visitor
from bot.engine.participant import Participant
from bot.engine.presenter import Access
from bot.engine.sketches.sheets import Upload
from bot.language import Sentence, using
from bot.language.shipped import language
from bot.rules.model.daily import Summary
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.steps import Done
from cogs.base import Cog, Interaction, guild_of, on_press, person, typed, uploaded_sketch
from cogs.commands.daily_settings import open_daily
from cogs.transport.answers import answer, answer_in_place, hold
from cogs.transport.member_lookup import access_in
from cogs.transport.visit_screens import VisitScreens
from cogs.ui import modals, report_posts
from cogs.ui.controls import Press, Verb
from cogs.ui.daily import ending, opening, steps
from cogs.ui.refusals import SENTENCES

Move = Callable[[Visitor], Awaitable[object]]

_STALE = {
    Reason.VISIT_OVER,
    Reason.GAME_OVER,
    Reason.ROUND_OVER,
    Reason.TOO_LATE,
    Reason.ALREADY_SENT,
    Reason.NOT_ILLUSTRATOR,
    Reason.NO_SKETCH_YET,
    Reason.NO_SUCH_SKETCH,
    Reason.NO_SWAP,
    Reason.REPEATED,
}
"""The visit has gone on since the button was shown. The answer to that is the step at which it is."""


class Daily(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._screens = VisitScreens(bot)

    @app_commands.command(description=locale_str("Play today's visit: guess three sketches and draw one"))
    @app_commands.guild_only()
    async def daily(self, interaction: Interaction) -> None:
        await self._play(interaction)

    @on_press(Verb.PLAY)
    async def press_play(self, interaction: Interaction, _: Press) -> None:
        await self._play(interaction)

    @on_press(Verb.OPEN_DAILY)
    async def press_open(self, interaction: Interaction, _: Press) -> None:
        if interaction.permissions.manage_guild and not self.engine.dailies.is_open(guild_of(interaction)):
            await open_daily(interaction, interaction.channel)
        else:
            await self._play(interaction)

    async def _play(self, interaction: Interaction) -> None:
        if self.engine.dailies.is_open(guild_of(interaction)) or self._visitor(interaction).in_visit:
            await self._step(interaction, Visitor.begin)
        else:
            await answer(interaction, opening.not_open(manager=interaction.permissions.manage_guild))

    # A step's buttons

    @on_press(Verb.VISIT_ON)
    async def press_on(self, interaction: Interaction, press: Press) -> None:
        await self._step(interaction, lambda visitor: visitor.go_on(press.game, press.round), press)

    @on_press(Verb.VISIT_BACK)
    async def press_back(self, interaction: Interaction, _: Press) -> None:
        await self._step(interaction)

    @on_press(Verb.VISIT_GUESS)
    async def press_guess(self, interaction: Interaction, press: Press) -> None:
        visitor = self._admitted(interaction)
        if visitor.guessing == (press.game, press.round):
            close = visitor.player.close_guess(press.round)
            await interaction.response.send_modal(modals.guess(press, sealed=False, close=close))
        else:
            await self._step(interaction)

    @on_press(Verb.VISIT_GUESS, modal=True)
    async def submit_guess(self, interaction: Interaction, press: Press) -> None:
        await self._guess(interaction, press, typed(interaction))

    @on_press(Verb.VISIT_GIVE_UP)
    async def press_give_up(self, interaction: Interaction, press: Press) -> None:
        await self._step(interaction, lambda visitor: visitor.player.give_up(press.round), press)

    @on_press(Verb.VISIT_APPLAUD)
    async def press_applaud(self, interaction: Interaction, press: Press) -> None:
        await self._step(interaction, lambda visitor: visitor.applaud(press.round), press)

    @on_press(Verb.VISIT_REPORT)
    async def press_report(self, interaction: Interaction, press: Press) -> None:
        await answer_in_place(interaction, steps.ask_to_report(press.game, press.round))

    @on_press(Verb.VISIT_REPORT_SURE)
    async def press_report_sure(self, interaction: Interaction, press: Press) -> None:
        held = True

        async def report(visitor: Visitor) -> None:
            nonlocal held
            held = await visitor.report(press.round)

        await self._step(interaction, report, press, late=steps.TOO_LATE)
        if not held:
            await answer(interaction, report_posts.HIDDEN)

    @Cog.listener()
    async def on_sketches_changed(self, game: str) -> None:
        await self._screens.refresh(game)

    @on_press(Verb.VISIT_SWAP)
    async def press_swap(self, interaction: Interaction, press: Press) -> None:
        await self._step(interaction, lambda visitor: visitor.swap(press.round), press)

    @on_press(Verb.VISIT_UPLOAD)
    async def press_upload(self, interaction: Interaction, press: Press) -> None:
        visitor = self._admitted(interaction)
        if visitor.drawing == (press.game, press.round):
            visitor.sheet.check_open()
            await interaction.response.send_modal(modals.upload(press))
        else:
            await self._step(interaction)

    @on_press(Verb.VISIT_UPLOAD, modal=True)
    async def submit_upload(self, interaction: Interaction, press: Press) -> None:
        await self._upload(interaction, press, uploaded_sketch(interaction))

    @on_press(Verb.SHARE)
    async def press_share(self, interaction: Interaction, press: Press) -> None:
        visitor, here = self._admitted(interaction), interaction.channel_id or 0
        if (access_in(interaction, here) or Access.FULL) < Access.NO_FILES:
            raise opening.may_not_write(here)
        await hold(interaction)
        step = await visitor.step()
        require(isinstance(step, Done) and step.summary.day == press.round, Reason.VISIT_OVER)

        async def post(summary: Summary) -> bool:
            with using(language(await self.bot.readers.of_server(visitor.guild))):
                line = ending.shared(visitor.who, summary)
            return await answer(interaction, line, public=True) is None

        await visitor.share(post)

    # The commands that a visit shares with a game. Each returns whether it has answered.

    async def takes_guess(self, interaction: Interaction, text: str) -> bool:
        """A guess that may be meant for a visit never goes to the channel's game, which would repeat it."""
        visitor, player = self._visitor(interaction), self.maybe_here(interaction)
        if not (puzzle := visitor.guessing):
            return await self._has_nothing_to_take(interaction, steps.NOTHING_TO_GUESS)
        if player and (key := _receiving(player)):
            await answer(interaction, steps.which_guess(text, (player.place.game, key), puzzle))
        else:
            await self._guess(interaction, Press(Verb.VISIT_GUESS, *puzzle), text)
        return True

    async def takes_sketch(self, interaction: Interaction, upload: Upload) -> bool:
        if not interaction.guild_id:
            return False
        hand = self._visitor(interaction).drawing
        waiting = self.engine.sheets.waiting(interaction.user.id, interaction.channel_id)
        if any(sheet.name != hand and not (hand and sheet.name.is_practice) for sheet in waiting):
            require(not hand, Reason.SEVERAL_SHEETS)
            return False
        if not hand:
            return await self._has_nothing_to_take(interaction, steps.NOTHING_TO_DRAW)
        await self._upload(interaction, Press(Verb.VISIT_UPLOAD, *hand), upload)
        return True

    async def shows_hand(self, interaction: Interaction) -> bool:
        """A seat at the channel's game comes first, unless only the visit has cards for them."""
        visitor, player = self._visitor(interaction), self.maybe_here(interaction)
        seated = player and player.view.at_table and (player.view.holds_cards or not visitor.drawing)
        if seated or not visitor.in_visit:
            return False
        await self._step(interaction, Visitor.come_back)
        return True

    async def _has_nothing_to_take(self, interaction: Interaction, why: Sentence) -> bool:
        """Show where the visit stands, unless the command is more likely meant for a game."""
        visitor, player = self._visitor(interaction), self.maybe_here(interaction)
        recent = self._screens.is_recent(visitor)
        if player and (player.view.at_table or not (recent and visitor.in_visit)):
            return False
        if visitor.in_visit or recent:
            await self._step(interaction, note=why)
        elif self.engine.dailies.is_open(visitor.guild) and visitor.channel == interaction.channel_id:
            await answer(interaction, opening.not_visiting())
        else:
            return False
        return True

    async def _guess(self, interaction: Interaction, press: Press, text: str) -> None:
        async def move(visitor: Visitor) -> None:
            require(visitor.guessing == (press.game, press.round), Reason.ROUND_OVER)
            await visitor.player.guess(interaction.id, text, press.round)

        await self._step(interaction, move, press, late=steps.TOO_LATE)

    async def _upload(self, interaction: Interaction, press: Press, upload: Upload) -> None:
        async def move(visitor: Visitor) -> None:
            require(visitor.drawing == (press.game, press.round), Reason.ROUND_OVER)
            await visitor.sheet.upload(upload, interaction.id)

        await self._step(interaction, move, press, late=steps.TOO_LATE)

    async def _step(
        self,
        interaction: Interaction,
        move: Move | None = None,
        press: Press | None = None,
        *,
        note: Sentence | None = None,
        late: Sentence | None = None,
    ) -> None:
        """Make a move in the visit that `press` names, and show the step that follows.

        `late` is said if the visit has gone on meanwhile, for a move that the visitor has put work into.
        """
        visitor, guessed = self._admitted(interaction), 0
        if not (press and press.verb is Verb.VISIT_GUESS and move):  # guesses have a limit of their own
            self.throttle(visitor.who.id)
        await hold(interaction)
        async with self._screens.turn(visitor):
            try:
                if press:
                    require(visitor.in_visit and visitor.player.place.game == press.game, Reason.VISIT_OVER)
                    guessed = press.round if press.verb is Verb.VISIT_GUESS else 0
                    await visitor.come_back()
                if move:
                    await move(visitor)
            except Refusal as refusal:
                if refusal.reason is Reason.ALREADY_GUESSED:
                    note = SENTENCES[refusal.reason]
                elif refusal.reason in _STALE:
                    note = late
                else:
                    raise
            await self._screens.show(interaction, visitor, note, guessed=guessed)

    def _visitor(self, interaction: Interaction) -> Visitor:
        return self.engine.visitor(guild_of(interaction), person(interaction.user))

    def _admitted(self, interaction: Interaction) -> Visitor:
        """An interaction in any channel carries the member's roles, so the gate needs no lookup."""
        visitor, members = self._visitor(interaction), self.engine.services.members
        members.check_not_blocked(visitor.guild, visitor.who.id)
        if (channel := visitor.channel) and (access := access_in(interaction, channel)):
            members.note(channel, visitor.who.id, access)
            if access < Access.NO_FILES:
                raise opening.may_not_write(channel)
        return visitor


def _receiving(player: Participant) -> int | None:
    """The round that waits for their guess."""
    try:
        key, sealed = player.guess_form(0)
    except Refusal:
        return None
    return None if sealed else key


def daily_cog(bot: VisLang) -> Daily:
    cog = bot.get_cog(Daily.__name__)
    assert cog is not None
    return cast(Daily, cog)


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Daily(bot))
