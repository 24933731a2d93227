"""What only a party has buttons for: steering the show, applause and side guesses."""

from contextlib import nullcontext

from bot.client import VisLang
from bot.rules.model import actions
from bot.rules.model.show_views import Control
from bot.store import sketches
from cogs.base import Cog, Interaction, for_the_table, on_press, picked, power, typed
from cogs.transport.answers import (
    acknowledge,
    answer,
    answer_in_place,
    change_in_place,
    defer,
    on_private_answer,
)
from cogs.ui import applause, controls, modals, show, side_guesses
from cogs.ui.controls import Press, Verb


class Party(Cog):
    @on_press(Verb.STEER)
    async def press_steer(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        held_until = await player.steer(power(actions.Steer, interaction, press.round, Control(press.detail)))
        if held_until:
            await answer(interaction, show.held_at_the_end(press.game, press.round, held_until))
        else:
            await acknowledge(interaction)

    @on_press(Verb.APPLAUD)
    async def press_applaud(self, interaction: Interaction, press: Press) -> None:
        """The button counts the applause. An answer of its own would push the show off a phone's screen."""
        player, guess = self.presser(interaction, press), int(press.detail) if press.detail else None
        applauded = await player.applaud(press.round, guess)
        assert interaction.message is not None
        with nullcontext() if on_private_answer(interaction) else for_the_table(player):
            counted = applause.clap(press.game, press.round, applauded.count, guess, applauded.guess)
        await change_in_place(interaction, view=controls.with_label_of(interaction.message, counted))

    @on_press(Verb.APPLAUD_PICK)
    async def choose_applauded(self, interaction: Interaction, press: Press) -> None:
        round_, *guess = map(int, picked(interaction).split(":"))
        applauded = await self.presser(interaction, press).applaud(round_, *guess)
        await answer(interaction, applause.tally(applauded.count))

    @on_press(Verb.SIDE)
    async def press_side(self, interaction: Interaction, press: Press) -> None:
        player, in_place = self.presser(interaction, press), press.detail == side_guesses.AGAIN
        player.throttle()
        if press.round:
            await player.act(actions.NextSide(by=player.who.id, round=press.round))
        held = player.side()
        if held:
            await (acknowledge if in_place else defer)(interaction)
        sketch = await sketches.received(self.db, press.game, held.round.key) if held else None
        await (answer_in_place if in_place else answer)(
            interaction, side_guesses.side(press.game, held, sketch)
        )
        if held:
            key, without = held.round.key, side_guesses.side(press.game, held, None)
            self.bot.dispatch("sketch_shown", interaction, player, lambda: not player.may_see(key), without)

    @on_press(Verb.SIDE_GUESS)
    async def press_side_guess(self, interaction: Interaction, press: Press) -> None:
        self.presser(interaction, press).check_side(press.round)
        await interaction.response.send_modal(modals.guess(press, sealed=False))

    @on_press(Verb.SIDE_GUESS, modal=True)
    async def submit_side_guess(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        await player.side_guess(interaction.id, typed(interaction), press.round)
        await change_in_place(interaction, **side_guesses.side(press.game, player.side(), None).words())


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Party(bot))
