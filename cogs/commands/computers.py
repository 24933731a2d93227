"""The lobby's buttons for computer players."""

from bot.client import VisLang
from bot.rules.model import actions
from bot.rules.model.settings import GameMode
from cogs.base import Cog, Interaction, on_press, power
from cogs.transport.answers import acknowledge, answer, answer_in_place
from cogs.transport.permissions import check_channel
from cogs.ui import computers, table_answers
from cogs.ui.controls import Press, Verb
from cogs.ui.text import lines


class Computers(Cog):
    @on_press(Verb.ADD_COMPUTER)
    async def press_add(self, interaction: Interaction, press: Press) -> None:
        if learning := await self._seat(interaction, press, fill=False):
            await answer(interaction, learning)

    @on_press(Verb.REMOVE_COMPUTER)
    async def press_remove(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        player.throttle()
        await acknowledge(interaction)
        await player.act(power(actions.RemoveComputer, interaction))

    @on_press(Verb.FILL_SEATS)
    async def press_fill(self, interaction: Interaction, press: Press) -> None:
        check_channel(interaction)
        learning = await self._seat(interaction, press, fill=True)
        player = self.presser(interaction, press)
        if press.detail:
            await player.act(power(actions.SwitchMode, interaction, GameMode(press.detail)))
        await player.act(power(actions.Start, interaction))
        await answer_in_place(interaction, lines(table_answers.STARTED, learning))

    async def _seat(self, interaction: Interaction, press: Press, *, fill: bool) -> str | None:
        self.presser(interaction, press).throttle()
        await acknowledge(interaction)  # shuffling the doodles can be slow
        action = power(actions.AddComputers, interaction, fill)
        return computers.still_learning(await self.engine.lobbies.add_computers(press.game, action))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Computers(bot))
