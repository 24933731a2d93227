"""`/practice`."""

from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.decks.noise import noise_cards
from bot.language import current
from bot.language.cards import noise_card
from bot.rules.model.cards import Noise, NoiseKind
from cogs.base import Cog, Interaction, on_press, person
from cogs.commands.options import offered_from, picked_from
from cogs.transport.answers import hold
from cogs.transport.practice_screens import PracticeScreen
from cogs.ui import practice_posts
from cogs.ui.controls import Press, Verb
from cogs.ui.settings import no_such_noise
from cogs.ui.text import lines


def _practisable(bot: VisLang) -> dict[str, Noise]:
    """Practice has no timer for a card to change."""
    cards = (card for card in noise_cards().values() if card.kind is not NoiseKind.CLOCK)
    return {noise_card(card).name: card for card in cards if bot.public_url or not card.canvas_only}


async def _complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return offered_from(partial(_practisable, interaction.client), typed)


class Practice(Cog):
    @app_commands.command(
        description=locale_str("Draw alone: a computer guesses, or you see what the noise does")
    )
    @app_commands.describe(noise=locale_str("The NOISE card to try"))
    @app_commands.autocomplete(noise=_complete)
    async def practice(self, interaction: Interaction, noise: str | None = None) -> None:
        card = picked_from(partial(_practisable, self.bot), noise) if noise else None
        if noise and card is None:
            raise no_such_noise(noise)
        await self._deal(interaction, card)

    @on_press(Verb.PRACTICE)
    async def press_practice(self, interaction: Interaction, press: Press) -> None:
        """A button of the running practice goes on from its round. Any other is like `/practice`."""
        user = interaction.user.id
        running = self.engine.practices.of(user)
        if running is None or running.game != press.game:
            await self._deal(interaction, None)
            return
        self.throttle(user)
        await hold(interaction)
        await self.engine.practices.go_on(user, press.game, press.round)
        await PracticeScreen(self.bot, user).answer(interaction)

    async def _deal(self, interaction: Interaction, noise: Noise | None) -> None:
        who, guild, channel = person(interaction.user), interaction.guild_id or 0, interaction.channel_id or 0
        self.throttle(who.id)
        await hold(interaction)
        before = self.engine.practices.of(who.id)
        cards = await self.packs_language(interaction)
        practice = await self.engine.practices.begin(
            who, guild, channel, noise, language=current().code, card_language=cards
        )
        screen = PracticeScreen(self.bot, who.id)
        post = await screen.post(in_server=bool(guild))
        taken_up = before and before.game == practice.game and screen.step.tally
        if guild and not taken_up:
            self.dms.knock_again(who.id)
            dm = (
                practice_posts.PRACTICE_DM_SENT
                if await self.dms.offer(who.id, post)
                else practice_posts.PRACTICE_DM_FAILED
            )
            post = replace(post, content=lines(post.content, dm))
        await screen.answer(interaction, post)


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Practice(bot))
