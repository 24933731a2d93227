"""Report and Take down under a day's post, and the buttons with which a report of the daily is decided."""

from bot.client import VisLang
from bot.engine.presenter import Decision, Place
from bot.rules.model.refusals import Reason, Refusal, require
from cogs.base import Cog, Interaction, guild_of, on_press, person, picked
from cogs.transport.answers import acknowledge, answer, answer_in_place, defer
from cogs.transport.day_pictures import panel_of, turns_in
from cogs.transport.member_lookup import manages
from cogs.ui import moderation, report_posts
from cogs.ui.controls import Press, Verb, buttons_of
from cogs.ui.daily import reports as posts
from cogs.ui.post import Post
from cogs.ui.refusals import MANAGERS_ONLY, SENTENCES, Objection
from cogs.ui.text import lines


class DailyReports(Cog):
    # Under a day's post

    @on_press(Verb.DAY_REPORT)
    async def press_report(self, interaction: Interaction, _: Press) -> None:
        assert interaction.message is not None
        sketches = await self.engine.daily_reports.in_post(guild_of(interaction), interaction.message.id)
        require(sketches, Reason.NOT_PASSED_ON)
        await answer(interaction, posts.which_to_report(sketches))

    @on_press(Verb.DAY_REPORT_PICK)
    async def pick_to_report(self, interaction: Interaction, _: Press) -> None:
        await answer_in_place(interaction, posts.ask_to_report(picked(interaction)))

    @on_press(Verb.DAY_REPORT_SURE)
    async def press_report_sure(self, interaction: Interaction, press: Press) -> None:
        self.throttle(interaction.user.id)
        await acknowledge(interaction)
        who = person(interaction.user)
        passed_on = await self.engine.daily_reports.from_post(guild_of(interaction), who, press.game)
        await answer_in_place(interaction, posts.PASSED_ON if passed_on else SENTENCES[Reason.NOT_PASSED_ON])

    @on_press(Verb.DAY_TAKE_DOWN)
    async def press_take_down(self, interaction: Interaction, _: Press) -> None:
        await self._check_moderator(interaction, guild_of(interaction))
        message = interaction.message
        assert message is not None
        embeds = [embed for embed in message.embeds if turns_in(embed)]
        require(embeds, Reason.NO_SUCH_SKETCH)
        await defer(interaction)
        pictures = [(await panel_of(self.bot, message, embed), turns_in(embed)) for embed in embeds]
        await answer(interaction, posts.which_to_take_down(message.id, pictures))

    @on_press(Verb.DAY_TAKE_DOWN_PICK)
    async def pick_to_take_down(self, interaction: Interaction, press: Press) -> None:
        guild, turns = guild_of(interaction), [int(turn) for turn in picked(interaction).split("-")]
        await self._check_moderator(interaction, guild)
        await acknowledge(interaction)
        channel = interaction.channel_id or 0
        await self.engine.daily_reports.take_down_turns(guild, channel, int(press.detail), turns)
        await answer_in_place(interaction, report_posts.decided(Decision.TAKEN_DOWN))

    # On a report

    @on_press(Verb.DAILY_REVIEW)
    async def press_review(self, interaction: Interaction, press: Press) -> None:
        await self._check_moderator(interaction, press.round)
        await defer(interaction)
        report = await self.engine.daily_reports.review(press.round, interaction.user.id, press.game)
        place = Place("", press.round, interaction.channel_id or 0)
        await answer(interaction, report_posts.report(report, place))

    @on_press(Verb.DAILY_LET_THROUGH)
    async def press_let_through(self, interaction: Interaction, press: Press) -> None:
        await acknowledge(interaction)
        await self._check_moderator(interaction, press.round)
        outcome = report_posts.decided(Decision.LET_THROUGH)
        try:
            await self.engine.daily_reports.let_through(press.round, interaction.user.id, press.game)
        except Refusal as refusal:
            if refusal.reason is not Reason.NOT_HELD:
                raise
            outcome = str(SENTENCES[refusal.reason])
        await _close(interaction, outcome, kicks=False)

    @on_press(Verb.DAILY_UPHOLD)
    async def press_uphold(self, interaction: Interaction, press: Press) -> None:
        await acknowledge(interaction)
        await self._check_moderator(interaction, press.round)
        await self.engine.daily_reports.take_down(press.round, press.game)
        await _close(interaction, report_posts.decided(Decision.TAKEN_DOWN), kicks=True)

    @on_press(Verb.DAILY_KICK)
    async def press_kick(self, interaction: Interaction, press: Press) -> None:
        """The daily has no end, so this blocks the member, and takes what `/moderation block` does."""
        guild, user = press.round, int(press.detail)
        await acknowledge(interaction)
        await self._check_moderator(interaction, guild, manager=True)
        await self.engine.moderation.block(guild, user)
        await self.engine.keep_out(guild, user)
        await self.engine.daily_reports.take_down(guild, press.game)
        await _close(interaction, report_posts.decided(Decision.TAKEN_DOWN), kicks=True)
        await answer(interaction, moderation.blocked(person(await self.bot.fetch_user(user))))

    async def _check_moderator(self, interaction: Interaction, guild: int, *, manager: bool = False) -> None:
        """A press in a DM shows no permissions, so there its user is looked up."""
        self.throttle(interaction.user.id)
        granted = interaction.permissions
        if interaction.guild_id != guild:
            if not await manages(self.bot, guild, interaction.user.id):
                raise Objection(MANAGERS_ONLY)
        elif not (granted.manage_guild or (granted.manage_messages and not manager)):
            raise Objection(MANAGERS_ONLY if manager else posts.MODERATORS_ONLY)


async def _close(interaction: Interaction, outcome: str, *, kicks: bool) -> None:
    """Replace a report's last line with its outcome, and take its picture off."""
    assert interaction.message is not None
    others = buttons_of(interaction.message, Verb.DAILY_KICK) if kicks else []
    left = [each for each in others if each.custom_id != interaction.custom_id]
    who = interaction.message.content.rpartition("\n")[0]
    await answer_in_place(interaction, Post(lines(who, outcome), controls=left))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(DailyReports(bot))
