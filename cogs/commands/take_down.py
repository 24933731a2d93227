"""Taking a sketch or an album down, and voiding a round."""

from bot.client import VisLang
from bot.engine.review.reviewer import Reviewer
from bot.rules.model import actions
from cogs.base import Cog, Interaction, chosen, on_press, power
from cogs.commands import picking
from cogs.transport.answers import acknowledge, answer, answer_in_place, defer
from cogs.ui import take_down_posts
from cogs.ui.controls import Press, Verb
from cogs.ui.post import Post


class TakeDown(Cog):
    @on_press(Verb.TAKE_DOWN)
    async def press_take_down(self, interaction: Interaction, press: Press) -> None:
        """On an album it names no round."""
        player = self._dealer(interaction, press) if press.round else None
        await defer(interaction)
        await answer(interaction, await self._question(interaction, press, player))

    @on_press(Verb.TAKE_DOWN_MENU)
    async def press_menu(self, interaction: Interaction, press: Press) -> None:
        """Ask which sketch is meant, since a party's post stands for all the sketches of a wave."""
        player = self._dealer(interaction, press)
        if player is None:
            await answer(interaction, await self._question(interaction, press._replace(round=0), None))
        elif cases := player.cases(press.round):
            await picking.offer(
                interaction, press, player, cases, str(take_down_posts.WHICH), Verb.TAKE_DOWN_PICK
            )
        else:
            await answer(interaction, take_down_posts.NO_SKETCHES)

    @on_press(Verb.TAKE_DOWN_PICK)
    async def pick(self, interaction: Interaction, press: Press) -> None:
        press = press._replace(round=chosen(interaction))
        player = self._dealer(interaction, press)
        await acknowledge(interaction)
        await answer_in_place(interaction, await self._question(interaction, press, player))

    @on_press(Verb.TAKE_DOWN_SURE)
    async def press_sure(self, interaction: Interaction, press: Press) -> None:
        if player := self.reviewer(interaction, press):
            await player.act(power(actions.TakeDown, interaction, press.round))
            post = take_down_posts.done(press.game, press.round, has_points=player.has_points(press.round))
        else:
            post = await self._question(interaction, press, None)
        await answer_in_place(interaction, post)

    @on_press(Verb.ALBUM_DOWN)
    async def press_album_down(self, interaction: Interaction, press: Press) -> None:
        self.throttle(interaction.user.id)
        await acknowledge(interaction)
        await self.engine.afterwards.take_down(press.game, power(actions.TakeDown, interaction, press.round))
        await answer_in_place(interaction, take_down_posts.ALBUM_DOWN)

    @on_press(Verb.VOID_PICK)
    async def pick_void(self, interaction: Interaction, press: Press) -> None:
        await answer_in_place(interaction, take_down_posts.ask_to_void(press.game, chosen(interaction)))

    @on_press(Verb.VOID)
    async def press_void(self, interaction: Interaction, press: Press) -> None:
        await self.engine.afterwards.void(press.game, power(actions.Void, interaction, press.round))
        await answer_in_place(interaction, take_down_posts.VOID)

    async def _question(self, interaction: Interaction, press: Press, player: Reviewer | None) -> Post:
        if player is None:
            left = await self.engine.afterwards.look(
                press.game, power(actions.TakeDown, interaction, press.round)
            )
            return take_down_posts.after_the_game(press.game, press.round, left.voidable)
        player.throttle()
        case = player.case(press.round)
        return take_down_posts.ask_to_take_down(press.game, case, await player.picture(case), player.who.id)

    def _dealer(self, interaction: Interaction, press: Press) -> Reviewer | None:
        """None once the game's last post is out."""
        if player := self.reviewer(interaction, press):
            player.check_power(power(actions.TakeDown, interaction, press.round))
        return player


async def setup(bot: VisLang) -> None:
    await bot.add_cog(TakeDown(bot))
