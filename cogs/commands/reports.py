"""Reporting a sketch, and the buttons with which a report is decided."""

from bot.client import VisLang
from bot.rules.model import actions
from cogs.base import Cog, Interaction, chosen, on_press, person, power
from cogs.commands import picking
from cogs.transport.answers import acknowledge, answer, answer_in_place, on_private_answer
from cogs.ui import moderation, report_posts, take_down_posts
from cogs.ui.controls import Press, Verb, buttons_of
from cogs.ui.post import Post, Words


class Reports(Cog):
    @on_press(Verb.REPORT)
    async def press_report(self, interaction: Interaction, press: Press) -> None:
        """The presses that follow carry the id of the post that this one was on."""
        assert interaction.message is not None
        press = press._replace(detail=press.detail or str(interaction.message.id))
        message = int(press.detail.partition("/")[0])
        player = self.reviewer(interaction, press)
        if player is None:
            await answer(interaction, report_posts.ask_to_report(press.game, press.round, message, None))
            return
        only, *more = cases = await player.reportable(press.round, message)
        if more:
            await picking.offer(interaction, press, player, cases, str(report_posts.WHICH), Verb.REPORT_PICK)
        else:
            await answer(
                interaction, report_posts.ask_to_report(press.game, only.round.key, message, only.artist)
            )

    @on_press(Verb.REPORT_PICK)
    async def pick(self, interaction: Interaction, press: Press) -> None:
        player, key, message = self.reviewer(interaction, press), chosen(interaction), int(press.detail)
        artist = (await player.reportable(key, message))[0].artist if player else None
        await answer_in_place(interaction, report_posts.ask_to_report(press.game, key, message, artist))

    @on_press(Verb.REPORT_SURE)
    async def press_sure(self, interaction: Interaction, press: Press) -> None:
        if player := self.reviewer(interaction, press):
            held = await player.report(press.round)
            await answer_in_place(interaction, report_posts.HELD if held else report_posts.HIDDEN)
            return
        await acknowledge(interaction)
        await self.engine.afterwards.report(
            press.game, person(interaction.user), press.round, int(press.detail)
        )
        await answer_in_place(interaction, report_posts.PASSED_ON)

    @on_press(Verb.LET_THROUGH)
    async def press_let_through(self, interaction: Interaction, press: Press) -> None:
        action = power(actions.LetThrough, interaction, press.round)
        if player := self.reviewer(interaction, press):
            await player.act(action)
            await _tell(interaction, report_posts.LET_THROUGH)
        else:
            await self.engine.afterwards.look(press.game, action)
            await _close(interaction)

    @on_press(Verb.UPHOLD)
    async def press_take_down(self, interaction: Interaction, press: Press) -> None:
        action = power(actions.TakeDown, interaction, press.round)
        if player := self.reviewer(interaction, press):
            await player.act(action)
            await _tell(interaction, take_down_posts.TAKEN_DOWN)
        elif press.round in (await self.engine.afterwards.look(press.game, action)).never_shown:
            await _close(interaction)
        else:
            await answer(interaction, take_down_posts.after_the_game(press.game, press.round, ()))

    @on_press(Verb.KICK)
    async def press_kick(self, interaction: Interaction, press: Press) -> None:
        action = power(actions.Kick, interaction, int(press.detail))
        if player := self.reviewer(interaction, press):
            await player.act(action)
            await _tell(interaction, moderation.kicked())
        else:
            await self.engine.afterwards.kick(press.game, action)
            await _tell(interaction, take_down_posts.kicked_afterwards(press.game))


async def _tell(interaction: Interaction, done: Words) -> None:
    """A private review gives way to the answer. A report's own post is edited by the game."""
    await (answer_in_place if on_private_answer(interaction) else answer)(interaction, done)


async def _close(interaction: Interaction) -> None:
    """Take the picture off a report that has outlived its game. Only its Kick buttons stay."""
    assert interaction.message is not None
    kicks = buttons_of(interaction.message, Verb.KICK)
    await answer_in_place(interaction, Post(str(report_posts.NEVER_SHOWN), controls=kicks))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Reports(bot))
