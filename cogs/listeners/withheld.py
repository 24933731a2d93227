"""Takes a sketch off the private answers that show it, once it is reported or taken down."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.participant import Participant
from cogs.base import Cog, Interaction
from cogs.transport.answers import edit_answer
from cogs.ui.post import Post

TOKEN_SECONDS = 15 * 60
"""For how long Discord lets an answer be edited."""
REMEMBERED_ANSWERS = 5000


class _Shown(NamedTuple):
    interaction: Interaction
    player: Participant
    is_gone: Callable[[], bool]
    without: Post


class WithheldSketches(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._shown = TTLCache[int, _Shown](REMEMBERED_ANSWERS, TOKEN_SECONDS, bot.clock.now)

    @Cog.listener()
    async def on_sketch_shown(
        self, interaction: Interaction, player: Participant, is_gone: Callable[[], bool], without: Post
    ) -> None:
        """`without` replaces the interaction's answer once the sketch `is_gone`."""
        self._forget_finished_games()
        shown = self._shown[interaction.id] = _Shown(interaction, player, is_gone, without)
        await self._replace_if_gone(shown)  # it may have been withheld meanwhile

    @Cog.listener()
    async def on_sketches_changed(self, game: str) -> None:
        for shown in [shown for shown in self._shown.values() if shown.player.place.game == game]:
            await self._replace_if_gone(shown)

    def _forget_finished_games(self) -> None:
        """Their sketches cannot be taken down any more, and each answer would keep its game in memory."""
        for answered in [answered for answered, shown in self._shown.items() if shown.player.game_is_over]:
            self._shown.pop(answered, None)

    async def _replace_if_gone(self, shown: _Shown) -> None:
        if shown.is_gone() and shown.interaction.id in self._shown:
            del self._shown[shown.interaction.id]
            with suppress(*REQUEST_ERRORS):  # they have dismissed it
                await edit_answer(shown.interaction, shown.without)


async def setup(bot: VisLang) -> None:
    await bot.add_cog(WithheldSketches(bot))
