"""`/scoreboard` and `/rules`."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.art.pictures.score_card import draw_score_card
from bot.client import VisLang
from bot.rules.model.settings import Settings
from bot.rules.model.views import Spelling
from cogs.base import Cog, Interaction, on_press
from cogs.transport.answers import answer, answer_in_place, defer
from cogs.ui import results, rules
from cogs.ui.controls import Press, Verb
from cogs.ui.post import Post


class Info(Cog):
    @app_commands.command(description=locale_str("See the feedback score card"))
    @app_commands.guild_only()
    async def scoreboard(self, interaction: Interaction) -> None:
        player = self.here(interaction)
        card = player.scores()
        player.throttle()
        await defer(interaction)
        image = await self.bot.pools.pictures.run(draw_score_card, card)
        await answer(interaction, Post(panels=[results.score_card(card, image)]))

    @app_commands.command(description=locale_str("How to play"))
    async def rules(self, interaction: Interaction) -> None:
        await answer(interaction, self._rules(interaction, ""))

    @on_press(Verb.RULES)
    async def press_rules(self, interaction: Interaction, press: Press) -> None:
        """A game's button gives the rules of its mode. The buttons on the rules turn the page."""
        if press.detail:
            await answer_in_place(interaction, self._rules(interaction, press.detail))
        else:
            player = self.maybe_here(interaction) if press.game else None
            await answer(interaction, self._rules(interaction, player.place.mode if player else ""))

    def _rules(self, interaction: Interaction, page: str) -> Post:
        if player := self.maybe_here(interaction):
            return rules.explained(page, player.view.settings, player.spelling)
        return rules.explained(page, Settings(), Spelling())


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Info(bot))
