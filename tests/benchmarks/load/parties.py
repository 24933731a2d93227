"""Many parties of eight at once. Most players stay on the party page, and the others play by DM."""

from contextlib import AsyncExitStack

from bot.rules.model.settings import GameMode
from cogs.ui.controls import Verb
from tests.benchmarks.load import workload
from tests.benchmarks.load.crowd import Paced, gathered, link_on
from tests.benchmarks.load.page import Overtaken, Page
from tests.benchmarks.load.report import Row
from tests.benchmarks.load.window import spread, watch
from tests.wire.party import PRIVATELY, Party
from tests.wire.reading import Moment

RAMP = 150
"""Seconds, about the length of a wave."""


class PartyTable(Paced, Party):
    MODE, SEATS = GameMode.PARTY, 8

    def __init__(self, *details, **named):
        super().__init__(*details, **named)
        self._on_paper = {user for user in self.users if self._chance.random() < workload.PHOTOS}
        self._pages = {}
        self._browsers = None

    async def _play_one(self, under_way):
        """A page is opened from its player's first hand, and stays open until the game is over."""
        self._pages = {}
        async with AsyncExitStack() as self._browsers:
            await super()._play_one(under_way)

    async def _do_my_part(self, user, stage):
        mine = await self.cards(user, stage)
        self._crowd.waits.append(abs(mine.post.posted_at - stage.post.posted_at))
        self._read_timer(mine.post)
        if user not in self._on_paper and user not in self._pages:
            page = Page(link_on(mine.post, "Party page", "Draw"), self._crowd)
            self._pages[user] = await self._browsers.enter_async_context(page)
        try:
            if stage.moment is Moment.ALL_DRAW:
                await self._draw_on(user, mine.post)
            else:
                await self._receive([user], mine, self._secrets[mine.round])
        except Overtaken:
            self._crowd.tally["overtaken"] += 1

    async def _draw_on(self, user, hand):
        if page := self._pages.get(user):
            sheet = await page.draw(self._pictures.strokes, self._seconds_for("draw"), self._chance)
            await page.ask("send", sheet=sheet)
        else:
            await self._think("draw")
            await self._send_photo(user, hand)
        self._crowd.tally["sketch"] += 1

    async def _guess(self, user, step, text):
        if page := self._pages.get(user):
            await page.ask("guess", round=step.round, id=self._chance.getrandbits(50) + 1, text=text)
            return True
        return await super()._guess(user, step, text)

    async def _give_up(self, receivers, step):
        """Once, since the stage goes on for the others."""
        (user,) = receivers
        if page := self._pages.get(user):
            await page.ask("giveup", round=step.round)
        else:
            await self._reply(self.press(user, step.post, Verb.GIVE_UP))

    def _where_to_type(self, user):
        return user.dm


async def measure(parties, pictures, *, ramp, seconds):
    async with gathered(parties, pictures, PartyTable) as crowd:
        window = await watch(crowd, ramp=ramp or RAMP, seconds=seconds)
        done = window.seen.tally
        waves = sum(done[stage] for stage in PRIVATELY) / len(PRIVATELY)
        return [
            Row(f"Parties of {PartyTable.SEATS} at once", "", str(parties)),
            *window.ack_rows(),
            Row("Between a stage's post and a DM", "", spread(window.seen.waits)),
            Row("Requests a wave, reactions aside", "", f"{window.requests_each(waves):.1f}"),
            *window.request_rows(waves),
            *window.closing_rows(f"{waves:,.0f} waves, {done['sketch']:,} sketches"),
            Row("Moves on a page that came too late", "", str(done["overtaken"])),
        ]
