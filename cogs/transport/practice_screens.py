"""Shows a practice's step in Discord, and edits the computer's guesses into it as they come."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.art.pictures.hand import draw_practice_hand
from bot.art.sketch import blank_sheet
from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.practice import Practice
from bot.engine.runtime.pools import Rank, ranked
from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.language import current, using
from bot.pacer import unhurried
from bot.rules.model.practice import PracticeStep, Stage
from bot.rules.model.refusals import Reason, Refusal
from cogs.base import Interaction
from cogs.transport.answers import answer_step
from cogs.ui import practice_posts
from cogs.ui.hand_panels import HandPictures
from cogs.ui.post import Post

Show = Callable[[Post], Awaitable[object]]


class PracticeScreen:
    """The step of one user's practice. Raises `Refusal` if they have none."""

    def __init__(self, bot: VisLang, user: int) -> None:
        practice = bot.engine.practices.of(user)
        if practice is None:
            raise Refusal(Reason.PRACTICE_OVER)
        self._bot = bot
        self._practice: Practice = practice
        self.step = practice.step

    async def post(self, *, in_server: bool) -> Post:
        bot, practice, step = self._bot, self._practice, self.step
        if step.stage is not Stage.DRAWING:
            return practice_posts.result(practice.game, step, await practice.received(step.round))
        cards = step.message, step.noise, practice.computer, step.tally.score if step.tally else None
        with ranked(Rank.LAST):
            pictures = HandPictures(
                await bot.pools.pictures.run(draw_practice_hand, *cards),
                blank_sheet(),
            )
        link = bot.canvas_link(SheetName(practice.game, WHOLE_PARTY), practice.user)
        in_channel = in_server and bot.intents.message_content
        return practice_posts.hand(practice.game, step, pictures, link, in_channel=in_channel)

    async def answer(self, interaction: Interaction, post: Post | None = None) -> None:
        """Call `hold` first."""
        post = post or await self.post(in_server=bool(interaction.guild_id))
        await answer_step(interaction, post)
        self._follow(lambda post: interaction.edit_original_response(**post.words()))

    async def reply(self, message: discord.Message) -> None:
        """Answer a picture that came by DM."""
        post, reference = await self.post(in_server=False), message.to_reference(fail_if_not_exists=False)
        with suppress(*REQUEST_ERRORS):
            sent = await message.channel.send(reference=reference, **post.for_sending())
            self._follow(partial(_edit, sent))

    async def tell_when_done(self, tell: Show) -> None:
        """For an answer that cannot be edited."""

        async def if_done(_: Post | None = None) -> None:
            if self.step.stage is not Stage.GUESSING:
                await tell(await self.post(in_server=True))

        await if_done()
        self._follow(if_done)

    def _follow(self, show: Show) -> None:
        """Show each change until the guessing is over. Changes that come during an edit make one more."""
        practice, key, language, one_edit = self._practice, self.step.round, current(), asyncio.Lock()

        def changed() -> None:
            self._bot.tasks.start(f"the post of game {practice.game}", refresh)

        async def refresh() -> None:
            async with one_edit:
                step = _step_of(practice, key)
                if step is None or step.stage is not Stage.GUESSING:
                    practice.watchers.discard(changed)
                if step and step != self.step:
                    self.step = step
                    with using(language), suppress(*REQUEST_ERRORS):
                        await show(practice_posts.result(practice.game, step, None))

        if self.step.stage is Stage.GUESSING:
            practice.watchers.add(changed)
            changed()


def _step_of(practice: Practice, key: int) -> PracticeStep | None:
    """None once the practice has left this round behind."""
    with suppress(Refusal):
        return practice.step if practice.step.round == key else None
    return None


async def _edit(message: discord.Message, post: Post) -> None:
    with unhurried():
        await message.edit(**post.words())
