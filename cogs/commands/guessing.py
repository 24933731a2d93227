"""The receivers' side: `/guess`, Guess and Give up, onlookers' sealed guesses, and counting a guess."""

from contextlib import nullcontext

from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.engine.participant import Participant
from bot.rules.judge import Verdict
from bot.rules.model import actions
from bot.rules.model.settings import FEW
from bot.rules.model.traits import TRAITS
from cogs.base import Cog, Interaction, chosen, for_the_table, on_press, typed
from cogs.commands.daily import daily_cog
from cogs.transport.answers import answer, answer_in_place, lend_if_live
from cogs.transport.errors import by_automod
from cogs.ui import counting, modals, party, verdicts
from cogs.ui.controls import Press, Verb
from cogs.ui.modes import wording_of


class Guessing(Cog):
    @app_commands.command(description=locale_str("Guess the message; an onlooker's guess is sealed"))
    @app_commands.describe(text=locale_str("What you think was drawn"))
    @app_commands.guild_only()
    async def guess(
        self, interaction: Interaction, text: app_commands.Range[str, 1, actions.MAX_GUESS_LENGTH]
    ) -> None:
        if not await daily_cog(self.bot).takes_guess(interaction, text):
            await self._guess(interaction, self.here(interaction), text)

    @on_press(Verb.GUESS)
    async def press_guess(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        round_, sealed = player.guess_form(press.round)
        await interaction.response.send_modal(
            modals.guess(press._replace(round=round_), sealed=sealed, close=player.close_guess(round_))
        )

    @on_press(Verb.GUESS, modal=True)
    async def submit_guess(self, interaction: Interaction, press: Press) -> None:
        await self._guess(interaction, self.presser(interaction, press), typed(interaction), press.round)

    @on_press(Verb.GIVE_UP)
    async def press_give_up(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        round_ = await player.give_up(press.round)
        await lend_if_live(interaction, player)
        if TRAITS[player.place.mode].private_sketches:
            await answer(interaction, party.gave_up(player.place, round_.key))
            return
        public = len(round_.receivers) <= FEW
        with for_the_table(player) if public else nullcontext():
            post = verdicts.gave_up(player.who)
        await answer(interaction, post, public=public)

    @on_press(Verb.COUNT)
    async def press_count(self, interaction: Interaction, press: Press) -> None:
        player, refresh = self.presser(interaction, press), press.detail == counting.REFRESH
        watch = player.watch(press.round) if refresh else player.counting(press.round)
        await (answer_in_place if refresh else answer)(
            interaction, counting.watch_and_count(player.place, watch)
        )

    @on_press(Verb.COUNT_FOR)
    async def choose_round(self, interaction: Interaction, press: Press) -> None:
        player = self.presser(interaction, press)
        watch = player.counting(chosen(interaction))
        await answer(interaction, counting.watch_and_count(player.place, watch))

    @on_press(Verb.COUNT_TYPED)
    async def choose_typed(self, interaction: Interaction, press: Press) -> None:
        await self._count(interaction, press, guess=chosen(interaction))

    @on_press(Verb.COUNT_SPOKEN)
    async def choose_spoken(self, interaction: Interaction, press: Press) -> None:
        await self._count(interaction, press, speaker=chosen(interaction))

    async def _count(self, interaction: Interaction, press: Press, **which: int) -> None:
        action = actions.Count(int(press.detail), by=interaction.user.id, round=press.round, **which)
        player = self.presser(interaction, press)
        await player.act(action)
        await answer_in_place(interaction, wording_of(player.place.mode).COUNTED)

    async def _guess(
        self, interaction: Interaction, player: Participant, text: str, round_: int | None = None
    ) -> None:
        judged = await player.guess(interaction.id, text, round_)
        await lend_if_live(interaction, player)
        if judged is None:
            await answer(interaction, verdicts.SEALED)
            return
        if judged.private:
            await answer(interaction, party.verdict(text, judged, player.place))
            return
        if fit := player.repeatable(text):
            with for_the_table(player):
                echo = verdicts.echo(player.who, fit, judged, player.place.game)
            if by_automod(await answer(interaction, echo, public=True)):
                await player.act(actions.Withhold((fit,)))
        else:  # anyone can read a command's options from a public answer to it, whatever the answer says
            await answer(interaction, verdicts.not_repeated(text, judged))
        if Verdict.CLOSE in judged.verdicts:
            await answer(interaction, verdicts.CLOSE)


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Guessing(bot))
