"""Taking a sketch down."""

from bot.client import VisLang
from bot.engine.participant import Participant
from bot.rules.model import actions
from bot.rules.model.refusals import Refusal
from cogs.base import Cog, Interaction, chosen, on_press, power
from cogs.transport.answers import answer, answer_in_place
from cogs.ui import party, take_down_posts
from cogs.ui.controls import Press, Verb
from cogs.ui.refusals import Objection


class TakeDown(Cog):
    @on_press(Verb.TAKE_DOWN)
    async def press_take_down(self, interaction: Interaction, press: Press) -> None:
        self._dealer(interaction, press)
        await answer(interaction, take_down_posts.ask_to_take_down(press.game, press.round))

    @on_press(Verb.TAKE_DOWN_MENU)
    async def press_menu(self, interaction: Interaction, press: Press) -> None:
        """Ask which sketch is meant, since a party's post stands for all the sketches of a wave."""
        sketches = self._dealer(interaction, press).sketches_of(press.round)
        await answer(interaction, party.which_to_take_down(press.game, sketches))

    @on_press(Verb.TAKE_DOWN_PICK)
    async def pick(self, interaction: Interaction, press: Press) -> None:
        self._dealer(interaction, press)
        await answer_in_place(interaction, take_down_posts.ask_to_take_down(press.game, chosen(interaction)))

    @on_press(Verb.TAKE_DOWN_SURE)
    async def press_sure(self, interaction: Interaction, press: Press) -> None:
        await self.presser(interaction, press).act(power(actions.TakeDown, interaction, press.round))
        self.bot.dispatch("sketch_taken_down", press.game)
        await answer_in_place(interaction, take_down_posts.TAKEN_DOWN)

    def _dealer(self, interaction: Interaction, press: Press) -> Participant:
        try:
            player = self.presser(interaction, press)
        except Refusal:
            raise Objection(take_down_posts.TOO_LATE_TO_TAKE_DOWN) from None
        player.check_power(power(actions.TakeDown, interaction, press.round))
        return player


async def setup(bot: VisLang) -> None:
    await bot.add_cog(TakeDown(bot))
