"""The one private message in which a member sees their visit of the daily."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import assert_never
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.art.pictures.hand import draw_visit_hand
from bot.art.sketch import blank_sheet
from bot.client import PRESS_SECONDS, REQUEST_ERRORS, VisLang
from bot.engine.daily.visitor import Visitor
from bot.engine.sketches.sheets import DAILY, SheetName
from bot.language import Sentence, using
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Done, Drawing, Feedback, Puzzle, Reveal, Step
from bot.rules.model.views import round_key
from cogs.base import Interaction
from cogs.transport.answers import answer_in_place, answer_step, on_private_answer
from cogs.ui.daily import ending, feedback, steps
from cogs.ui.hand_panels import HandPictures
from cogs.ui.post import Post
from cogs.ui.text import lines

REMEMBERED = 5000

_Key = tuple[int, int]


class VisitScreens:
    """It makes no request but through an interaction, so none counts toward Discord's global limit."""

    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._latest = TTLCache[_Key, Interaction](REMEMBERED, PRESS_SECONDS, bot.clock.now)
        """The interaction through which each visitor's message can be edited."""
        self._hands = TTLCache[_Key, str](REMEMBERED, PRESS_SECONDS, bot.clock.now)
        """The visits whose message shows a hand."""
        self._shown = TTLCache[str, tuple[Visitor, Step]](REMEMBERED, PRESS_SECONDS, bot.clock.now)
        """By visit, the step that its message shows."""
        self._locks = WeakValueDictionary[_Key, asyncio.Lock]()

    def is_recent(self, visitor: Visitor) -> bool:
        return _key(visitor) in self._latest

    def turn(self, visitor: Visitor) -> asyncio.Lock:
        """Hold this from a move until it is shown, so that a slow edit cannot undo a later one."""
        return self._locks.setdefault(_key(visitor), asyncio.Lock())

    async def show(
        self, interaction: Interaction, visitor: Visitor, note: Sentence | None = None, *, guessed: int = 0
    ) -> None:
        """`guessed` is the round whose sketch the pressed message shows. Raises `Refusal`."""
        key, step, message = _key(visitor), await visitor.step(), interaction.message
        if isinstance(step, Puzzle) and step.round.key == guessed and message and message.attachments:
            post = _noted(steps.puzzle(step, None, self._ways(visitor)), note)
            await answer_in_place(interaction, post, keep_pictures=True)
        else:
            post = _noted(await self._post(visitor, step), note)
            await answer_step(interaction, post)
        earlier, self._latest[key] = self._latest.get(key), interaction
        if not isinstance(step, Done):
            self._shown[step.progress.game] = visitor, step
        if not isinstance(step, Drawing):
            self._hands.pop(key, None)
        elif self._hands.get(key) != step.progress.game:
            self._hands[key] = step.progress.game
            end = partial(self._bot.tasks.start, "the end of a visit", partial(self._close_hand, visitor))
            visitor.when_over(end)
        if earlier and not on_private_answer(interaction):
            with suppress(*REQUEST_ERRORS):  # they have dismissed it
                await earlier.delete_original_response()

    async def refresh(self, game: str) -> None:
        """Show a visit's step again if it has changed, since it may have a sketch that is withheld."""
        if (shown := self._shown.get(game)) is None:
            return
        visitor = shown[0]
        async with self.turn(visitor):
            interaction, before = self._latest.get(_key(visitor)), self._shown.get(game, shown)[1]
            spoken = await self._bot.readers.private(visitor.who.id, visitor.guild, None)
            with using(spoken), suppress(Refusal, *REQUEST_ERRORS):
                if interaction and (step := await visitor.step()) != before:
                    await answer_in_place(interaction, await self._post(visitor, step))
                    self._shown[game] = visitor, step

    async def _close_hand(self, visitor: Visitor) -> None:
        """A hand gives way to the visit's end, also if the timer, the page or a message brought that."""
        key = _key(visitor)
        async with self.turn(visitor):
            if self._hands.pop(key, None) and (interaction := self._latest.get(key)):
                spoken = await self._bot.readers.private(visitor.who.id, visitor.guild, None)
                with using(spoken), suppress(Refusal, *REQUEST_ERRORS):
                    post = await self._post(visitor, await visitor.step())
                    await answer_in_place(interaction, post)

    def _ways(self, visitor: Visitor) -> steps.Ways:
        page = self._bot.canvas_link(SheetName(DAILY, visitor.guild), visitor.who.id)
        if not visitor.in_visit:
            return steps.Ways(page)
        members = self._bot.engine.services.members
        return steps.Ways(page, members.why_no_uploads(visitor.player.place, visitor.who.id))

    async def _post(self, visitor: Visitor, step: Step) -> Post:
        ways = self._ways(visitor)
        match step:
            case Feedback():
                fates = feedback.fates(step, visitor.who.id)
                keys = (fate.told.round.key for fate in fates if not fate.told.taken_down)
                found = {key: await visitor.sketch(key, noisy=True) for key in keys}
                return feedback.feedback(step, visitor.who.id, found, ways)
            case Puzzle():
                return steps.puzzle(step, await visitor.sketch(step.round.key, noisy=True), ways)
            case Reveal() if step.told.taken_down:
                return steps.reveal(step, None, None, ways)
            case Reveal():
                sketch = partial(visitor.sketch, step.told.round.key)
                return steps.reveal(step, await sketch(noisy=False), await sketch(noisy=True), ways)
            case Drawing():
                return steps.hand(step, await self._hand_pictures(visitor, step), ways)
            case Done():
                own, closed = await visitor.own_sketch(), not self._bot.engine.dailies.is_open(visitor.guild)
                received = own.received if own else None
                return ending.done(step, received, ways, now=self._bot.clock.now(), closed=closed)
        assert_never(step)

    async def _hand_pictures(self, visitor: Visitor, step: Drawing) -> HandPictures:
        hand, first = step.dealt.hand, None
        if hand.round.number == 2 and not step.dealt.first_withheld:
            first = await visitor.sketch(round_key(hand.round.turn, 1), noisy=False)
        run, decoration = self._bot.pools.pictures.run, self._bot.engine.services.overload.decoration
        cards = await decoration(lambda: run(draw_visit_hand, hand))
        sheet = first or (cards and blank_sheet())
        return HandPictures(cards, sheet, first_sketch=first is not None)


def _key(visitor: Visitor) -> _Key:
    return visitor.guild, visitor.who.id


def _noted(post: Post, note: Sentence | None) -> Post:
    return replace(post, content=lines(post.content, f"⚠️ {note}")) if note else post
